package dev.corridor.api;

import dev.corridor.format.Json;
import dev.corridor.format.XmlReader;
import dev.corridor.payment.Payload;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.web.filter.OncePerRequestFilter;

/** Reads a request's body once, up to the limit. Camel would read it to any length, and as a form if curl sent it. */
final class BoundedBodies extends OncePerRequestFilter {
    static final String BODY = "corridor.body";
    private static final Set<String> TAKE_FILES = Set.of("/api/batches", "/api/reports", "/api/reconciliations");

    /** A few large files at once would fill the heap. */
    private final Semaphore oneFileAtATime = new Semaphore(1, true);

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        boolean takesFiles = TAKE_FILES.contains(request.getServletPath());
        int limit = takesFiles ? XmlReader.MAX_FILE_BYTES : Json.MAX_MESSAGE_BYTES;
        long length = request.getContentLengthLong();
        boolean large = takesFiles && length <= limit && (length < 0 || length > Json.MAX_MESSAGE_BYTES);
        if (large) {
            oneFileAtATime.acquireUninterruptibly();
        }
        try {
            byte[] body = length > limit ? null : request.getInputStream().readNBytes(limit + 1);
            if (body == null || body.length > limit) {
                new Problem(413, takesFiles ? XmlReader.FILE_TOO_LARGE : Json.TOO_LARGE).write(response);
                return;
            }
            request.setAttribute(BODY, Payload.of(body));
            chain.doFilter(new AlreadyRead(request), response);
        } finally {
            oneFileAtATime.release(large ? 1 : 0);
        }
    }

    /** With no content type left, nothing downstream tries to parse the spent stream. */
    private static final class AlreadyRead extends HttpServletRequestWrapper {
        AlreadyRead(HttpServletRequest request) {
            super(request);
        }

        @Override
        public @Nullable String getContentType() {
            return null;
        }

        @Override
        public BufferedReader getReader() {
            return new BufferedReader(Reader.nullReader());
        }
    }
}
