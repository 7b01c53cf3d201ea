package dev.corridor.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.corridor.Eventually;
import dev.corridor.embedded.Ports;
import dev.corridor.rig.QuickStart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.springframework.util.FileSystemUtils;

/** A hub that runs from the built jar. Its log stays under {@code target/hubs}. */
public final class HubProcess implements AutoCloseable {
    /** One at a time, so that a processor stays free for the hubs whose timeouts are being tested. */
    private static final Semaphore STARTING = new Semaphore(1, true);

    public final Path folder;
    final String prefix;
    public final int httpPort = Ports.freeRun(1);
    public final Api api = new Api("http://127.0.0.1:" + httpPort, "all");
    public final Map<String, String> environment = new HashMap<>();
    private final Path log;
    private Process process;
    private boolean fullCompiler;
    private long startsBefore;

    /** @param prefix of its topics, so that several hubs can share the brokers */
    public HubProcess(String prefix) throws IOException {
        this(prefix, prefix);
    }

    /** For one of several nodes. */
    public HubProcess(String prefix, String node) throws IOException {
        this.prefix = prefix;
        this.folder = Files.createTempDirectory("corridor-test-");
        this.log = Files.createDirectories(Path.of("target/hubs")).resolve(node + ".log");
    }

    /** @param rest the servers, the correspondents and whatever else it needs, as keys under {@code corridor} */
    public HubProcess configure(String rest) throws IOException {
        StringBuilder yaml = new StringBuilder("""
                corridor:
                  http: {port: %d}
                  bank: {name: Meridian Bank, bic: MRDNGB2L}
                  users:
                    - {name: all, roles: [submitter, reporter, operator, approver], token: token-of-all}
                """.formatted(httpPort));
        for (String role : List.of("submitter", "reporter", "viewer", "operator", "approver", "admin")) {
            yaml.append("    - {name: %1$s, roles: [%1$s], token: token-of-%1$s, password: password-of-%1$s}\n"
                    .formatted(role));
        }
        Files.writeString(folder.resolve("corridor.yaml"), yaml + rest.indent(2));
        return this;
    }

    public HubProcess withFullCompiler() {
        fullCompiler = true;
        return this;
    }

    public HubProcess start(String... flags) throws IOException {
        STARTING.acquireUninterruptibly();
        try {
            launch(flags);
            return awaitReady();
        } finally {
            STARTING.release();
        }
    }

    /** Without waiting for it. */
    public void launch(String... flags) throws IOException {
        startsBefore = process == null ? 0 : starts();
        ProcessBuilder serve = Jar.command(folder, "serve");
        serve.command().addAll(List.of(flags));
        serve.environment().putAll(environment);
        serve.command().removeIf(option -> fullCompiler && option.equals(QuickStart.QUICK_COMPILER));
        process = serve.redirectOutput(
                        process == null
                                ? ProcessBuilder.Redirect.to(log.toFile())
                                : ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    public HubProcess awaitReady() {
        Eventually.until("the hub is ready", () -> !process.isAlive() || starts() > startsBefore);
        assertThat(process.isAlive()).withFailMessage(this::log).isTrue();
        return this;
    }

    /** As kill -9. */
    public void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** By SIGTERM; gives the exit code. */
    public int stop() throws InterruptedException {
        process.destroy();
        return process.waitFor();
    }

    public String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a client command as that user. */
    public Jar.Result command(String user, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = Jar.command(folder, arguments);
        command.environment().put("CORRIDOR_URL", "http://127.0.0.1:" + httpPort);
        command.environment().put("CORRIDOR_TOKEN", "token-of-" + user);
        return Jar.run(command);
    }

    private long starts() {
        return log().lines()
                .filter(line -> line.startsWith("Corridor is ready"))
                .count();
    }

    @Override
    public void close() {
        if (process != null && process.isAlive()) {
            // An embedded PostgreSQL would outlive a kill.
            if (Files.exists(folder.resolve("data"))) {
                process.destroy();
            } else {
                process.destroyForcibly();
            }
            process.onExit().join();
        }
        FileSystemUtils.deleteRecursively(folder.toFile());
    }

    public void edit(String old, String replacement) throws IOException {
        Path file = folder.resolve("corridor.yaml");
        assertThat(file).content().contains(old);
        Files.writeString(file, Files.readString(file).replace(old, replacement));
    }

    /** Outside the block {@code corridor}. */
    public HubProcess withFramework(String yaml) throws IOException {
        Files.writeString(folder.resolve("corridor.yaml"), yaml, StandardOpenOption.APPEND);
        return this;
    }
}
