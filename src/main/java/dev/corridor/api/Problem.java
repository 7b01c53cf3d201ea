package dev.corridor.api;

import dev.corridor.format.Json;
import dev.corridor.payment.DeadLetterKind;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.node.ObjectNode;

/** A request that cannot be met, as an RFC 9457 problem document. */
final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;
    static final String MEDIA_TYPE = "application/problem+json";

    private final int status;
    private final transient List<Refusal.Flaw> flaws;

    Problem(int status, String detail) {
        this(status, detail, List.of());
    }

    private Problem(int status, String detail, List<Refusal.Flaw> flaws) {
        super(detail, null, false, false);
        this.status = status;
        this.flaws = flaws;
    }

    static Problem of(Refusal refusal) {
        return new Problem(refusal.kind() == DeadLetterKind.CONFLICT ? 422 : 400, refusal.error(), refusal.flaws());
    }

    static Problem badField(String field, String message) {
        return of(Refusal.invalid(field, message));
    }

    int status() {
        return status;
    }

    Payload document() {
        ObjectNode json = Json.object()
                .put("type", "about:blank")
                .put("title", HttpStatus.valueOf(status).getReasonPhrase())
                .put("status", status)
                .put("detail", getMessage());
        if (!flaws.isEmpty()) {
            json.set("errors", Json.tree(flaws));
        }
        return Json.write(json);
    }

    void write(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        response.setContentType(MEDIA_TYPE);
        response.getOutputStream().write(document().bytes());
    }
}
