package dev.corridor.api;

import dev.corridor.format.Json;
import dev.corridor.payment.Payload;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.springframework.web.filter.OncePerRequestFilter;

/** Reads a request's body once, up to the limit. Camel would read it to any length, and as a form if curl sent it. */
final class BoundedBodies extends OncePerRequestFilter {
    static final String BODY = "corridor.body";

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        byte[] body = request.getContentLengthLong() > Json.MAX_MESSAGE_BYTES
                ? null
                : request.getInputStream().readNBytes(Json.MAX_MESSAGE_BYTES + 1);
        if (body == null || body.length > Json.MAX_MESSAGE_BYTES) {
            new Problem(413, Json.TOO_LARGE).write(response);
            return;
        }
        request.setAttribute(BODY, Payload.of(body));
        chain.doFilter(new AlreadyRead(request), response);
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
