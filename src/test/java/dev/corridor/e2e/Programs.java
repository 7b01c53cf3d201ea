package dev.corridor.e2e;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.util.regex.Pattern;

/** The machine's own programs. A test that needs one is skipped where it is missing, unless {@code REQUIRE_PROGRAMS} is set. */
final class Programs {
    private Programs() {}

    static File find(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseGet(() -> System.getenv("REQUIRE_PROGRAMS") == null
                        ? abort(program + " is not installed")
                        : fail(program + " is required"));
    }
}
