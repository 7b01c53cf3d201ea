package dev.corridor.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A process that can be killed, frozen and started again. All its lives share one log. */
public final class Daemon implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    public final String name;
    private final ProcessBuilder command;
    private final Path log;
    private final String readyWords;
    private Process process;
    private long readFrom;
    private boolean ready;

    public Daemon(String name, Path folder, String readyWords, List<String> command) {
        this.name = name;
        this.log = folder.resolve(name + ".log");
        this.readyWords = readyWords;
        this.command = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        this.command.environment().keySet().removeIf(variable -> variable.startsWith("CORRIDOR_"));
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    public static List<String> java(String... arguments) {
        return Stream.concat(
                        Stream.of(Path.of(System.getProperty("java.home"), "bin", "java")
                                .toString()),
                        Stream.of(arguments))
                .toList();
    }

    public Daemon with(String variable, Object value) {
        command.environment().put(variable, value.toString());
        return this;
    }

    /** Unless it is running. */
    public synchronized Daemon start() throws IOException {
        if (process == null || !process.isAlive()) {
            readFrom = log.toFile().length();
            ready = false;
            process = command.start();
        }
        return this;
    }

    public synchronized boolean isReady() throws IOException {
        if (process == null || !process.isAlive()) {
            return false;
        }
        if (!ready) {
            try (InputStream in = Files.newInputStream(log)) {
                in.skipNBytes(readFrom);
                ready = new String(in.readAllBytes(), UTF_8).contains(readyWords);
            }
        }
        return ready;
    }

    /** Starts it as often as it takes: a hub gives up while one of its servers is away. */
    public Daemon awaitReady() {
        Awaitility.await(name + " to start; see " + log)
                .atMost(TIMEOUT)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(200))
                .failFast("its configuration is refused; see " + log, this::isMisconfigured)
                .until(() -> start().isReady());
        return this;
    }

    private synchronized boolean isMisconfigured() {
        return process != null && !process.isAlive() && process.exitValue() == 2 && readyWords.startsWith("Corridor");
    }

    /** As kill -9, of its children too. */
    public synchronized void kill() {
        // The id of one that has ended may be another's by now, and onExit would wait for that.
        if (process != null && process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    public void signal(String signal) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
                .start()
                .waitFor();
    }

    /** By SIGTERM. */
    public void stop() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    @Override
    public void close() {
        kill();
    }
}
