package dev.corridor.cli;

import dev.corridor.control.Settings;
import dev.corridor.payment.Payload;
import dev.corridor.sandbox.Paperwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "demo",
        description = "Plays the worked examples with a hub and a sandbox bank, and stays up for you to try.")
final class Demo extends Task {
    @Option(names = "--exit", description = "End after the stories, with 1 if any went otherwise.")
    boolean exit;

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createTempDirectory("corridor-demo-");
        out().println("""
                Meridian Bank pays USD 120,000.00 through its correspondent, Northgate: here a sandbox that would pay
                a blind resend twice. The timings are shortened: a timeout of 2 s for 30 s, and waits of 1 s and 2 s
                for one and two minutes.
                """);
        out().println("Starting Kafka, Artemis, PostgreSQL and the hub. The log is " + folder.resolve("corridor.log"));
        Stage stage = new Stage(folder);
        atExit(() -> {
            stage.close();
            FileSystemUtils.deleteRecursively(folder.resolve("data").toFile());
        });
        stage.start();
        Instant opened = Instant.now();

        List<Story> stories = Stories.all();
        ExecutorService sideBySide = Executors.newCachedThreadPool();
        List<Future<Story.Ending>> endings = stories.stream()
                .map(story -> sideBySide.submit(() -> story.play(stage)))
                .toList();
        int otherwise = 0;
        for (int i = 0; i < stories.size(); i++) {
            out().printf("%n%d. %s%n", i + 1, stories.get(i).title());
            otherwise += print(endings.get(i)) ? 0 : 1;
        }
        sideBySide.shutdown();
        out().printf("%nAt the end of the day, the bank's camt.053 is held against the ledger.%n%n");
        Payload statement = Paperwork.statement(
                stage.bank().book().allDebits(), opened, Instant.now().plusSeconds(1));
        JsonNode reconciled =
                stage.api().post("/api/reconciliations", statement).orThrow();
        Reconcile.describe(reconciled, out());
        otherwise += reconciled.path("breaks").asInt() == 0 ? 0 : 1;
        out().println();
        out().println(
                        otherwise == 0
                                ? "All " + stories.size() + " stories went as told: no payment lost, none paid twice."
                                : otherwise + " of " + stories.size() + " stories went OTHERWISE.");
        if (exit) {
            return otherwise == 0 ? 0 : 1;
        }
        new Trickle(stage).start();
        invite(stage, folder);
        return untilStopped();
    }

    private boolean print(Future<Story.Ending> played) throws InterruptedException {
        try {
            Story.Ending ending = played.get();
            Timeline.print(ending.payment(), out());
            ending.remarks().forEach(remark -> out().println("  " + remark));
            out().println("  => " + ending.found()
                    + (ending.isAsTold() ? "" : "   NOT AS TOLD: expected " + ending.expected()));
            return ending.isAsTold();
        } catch (ExecutionException e) {
            out().println("  => NOT AS TOLD: " + e.getCause());
            return false;
        }
    }

    private void invite(Stage stage, Path folder) throws IOException {
        Path payment = Files.writeString(
                folder.resolve("payment.json"), Templates.fill("payment.json", Map.of("KEY", "my-first-payment")));
        Settings settings = stage.settings();
        out().printf(
                        """

                The hub stays up until Ctrl-C, with a trickle of payments and a few dead letters to work.
                  Console   %1$s
                  Sign in   as night-desk (operator), supervisor (approver) or engineer (admin, for Hawtio)
                  Password  %2$s
                  Kafka %3$s   Artemis %4$s   The bank's book %5$s/sandbox/book
                Or try, in another terminal:
                  export CORRIDOR_URL=%1$s CORRIDOR_TOKEN=%6$s
                  curl -X PUT -d 'lose-answer' %5$s/sandbox/scripts/my-first-payment
                  bin/corridor submit %7$s
                  bin/corridor show my-first-payment
                  bin/corridor dlq list
                  bin/corridor dlq discard --kind EXHAUSTED --note 'Paid another way'
                  CORRIDOR_TOKEN=%8$s bin/corridor decisions approve ID
                """,
                        settings.http().url(),
                        stage.password(),
                        settings.kafka().address(),
                        settings.artemis().address().value(),
                        stage.bank().url(),
                        stage.token(),
                        payment,
                        stage.approversToken());
    }
}
