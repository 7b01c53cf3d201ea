package dev.corridor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.corridor.payment.Payload;
import org.springframework.web.util.UriUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The correspondents' lanes. */
final class LaneCommands {
    private LaneCommands() {}

    @Command(name = "correspondents", description = "Lists the correspondents, and what holds their sends.")
    static final class All extends ClientTask {
        @Override
        public Integer call() {
            return print(hub().get("/api/correspondents").orThrow(), page -> {
                Table table = new Table("NAME", "STATE", "WAITING", "PAUSED BY", "DOWN SINCE");
                page.path("items")
                        .forEach(lane -> table.add(
                                Show.text(lane, "/name"),
                                Show.text(lane, "/state"),
                                Show.text(lane, "/waiting"),
                                Show.text(lane, "/pausedBy"),
                                Table.time(lane, "/downSince")));
                table.print(out(), "There are no correspondents.");
            });
        }
    }

    abstract static class Steer extends ClientTask {
        @Parameters(paramLabel = "CORRESPONDENT")
        String name = "";

        Integer steer(String verb) {
            return print(
                    hub().post("/api/correspondents/" + UriUtils.encode(name, UTF_8) + "/" + verb, Payload.EMPTY)
                            .orThrow(),
                    lane -> out().println(name + " is " + Show.text(lane, "/state") + "; payments waiting: "
                            + Show.text(lane, "/waiting")));
        }
    }

    @Command(name = "pause", description = "Holds a correspondent's sends, on every node and across restarts.")
    static final class Pause extends Steer {
        @Override
        public Integer call() {
            return steer("pause");
        }
    }

    @Command(name = "resume", description = "Lets a correspondent's sends go on.")
    static final class Resume extends Steer {
        @Override
        public Integer call() {
            return steer("resume");
        }
    }
}
