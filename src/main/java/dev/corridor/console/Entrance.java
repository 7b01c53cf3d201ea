package dev.corridor.console;

import dev.corridor.ledger.LedgerUnavailable;
import dev.corridor.payment.Refusal;
import java.util.Map;
import org.springframework.dao.DataAccessException;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The pages that need no ledger: signing in, and trouble. */
@RestController
@RestControllerAdvice(basePackageClasses = Entrance.class)
final class Entrance implements WebMvcConfigurer {
    private final Pages pages;

    Entrance(Pages pages) {
        this.pages = pages;
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry files) {
        files.addResourceHandler("/assets/**")
                .addResourceLocations(
                        "classpath:/console/", "classpath:/META-INF/resources/webjars/htmx.org/2.0.10/dist/");
    }

    @GetMapping("/login")
    ResponseEntity<String> login(@RequestParam Map<String, String> query) {
        return pages.showBare(
                200,
                "login",
                query.containsKey("slowly")
                        ? "There were too many tries for that name. Wait half a minute, and try again."
                        : query.containsKey("wrong")
                                ? "The name or the password is wrong."
                                : query.containsKey("out") ? "You have signed out." : "");
    }

    @GetMapping("/logout")
    ResponseEntity<String> logout() {
        return pages.showBare(200, "logout", "");
    }

    @RequestMapping("/refused")
    ResponseEntity<String> refused() {
        return show(new Trouble(
                403,
                "Not allowed",
                "Nothing was done. Either your roles do not allow this, or the page was out of date: open it again."));
    }

    @ExceptionHandler
    ResponseEntity<String> show(Trouble trouble) {
        return pages.showBare(trouble.status, "trouble", trouble);
    }

    @ExceptionHandler
    ResponseEntity<String> badInput(Refusal refusal) {
        return show(new Trouble(
                400, "That cannot be used", "Nothing was done: " + refusal.error() + ". Go back, and change it."));
    }

    @ExceptionHandler({LedgerUnavailable.class, DataAccessException.class, TransactionException.class})
    ResponseEntity<String> outage() {
        return show(
                new Trouble(
                        503,
                        "The ledger is unavailable",
                        "No payment is taken or sent meanwhile, and none is lost. Call whoever runs the database, and load this page again."));
    }
}
