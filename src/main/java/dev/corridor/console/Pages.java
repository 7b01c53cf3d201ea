package dev.corridor.console;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.control.InForce;
import dev.corridor.ledger.DeadLetters;
import dev.corridor.ledger.Decisions;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Component;

/** Renders the templates in {@code src/main/jte}, which escape all that they are given. */
@Component
final class Pages {
    static final int ROWS = 50;

    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
    private final HttpServletRequest request;
    private final InForce inForce;
    private final DeadLetters deadLetters;
    private final Decisions decisions;

    /** @param request Spring's stand-in for the one at hand */
    Pages(HttpServletRequest request, InForce inForce, DeadLetters deadLetters, Decisions decisions) {
        this.request = request;
        this.inForce = inForce;
        this.deadLetters = deadLetters;
        this.decisions = decisions;
    }

    String user() {
        return request.getRemoteUser();
    }

    ResponseEntity<String> show(String template, Object page) {
        return show(200, template, page);
    }

    ResponseEntity<String> show(int status, String template, Object page) {
        return render(status, template, page, deadLetters.countOpen(), decisions.countAwaiting());
    }

    /** Needs no ledger. */
    ResponseEntity<String> showBare(int status, String template, Object page) {
        return render(status, template, page, 0, 0);
    }

    /** So that reloading the next page repeats nothing. */
    static ResponseEntity<String> goTo(String path) {
        return ResponseEntity.status(303).header("Location", path).build();
    }

    private ResponseEntity<String> render(int status, String template, Object page, long open, long awaiting) {
        Frame frame = new Frame(
                inForce.settings().bank().name(),
                inForce.users()
                        .named(requireNonNullElse(request.getRemoteUser(), ""))
                        .orElse(null),
                ((CsrfToken) request.getAttribute(CsrfToken.class.getName())).getToken(),
                request.getServletPath(),
                open,
                awaiting);
        StringOutput html = new StringOutput();
        templates.render(template + ".jte", Map.of("frame", frame, "page", page), html);
        return ResponseEntity.status(status)
                .header("Content-Type", "text/html;charset=UTF-8")
                .body(html.toString());
    }
}
