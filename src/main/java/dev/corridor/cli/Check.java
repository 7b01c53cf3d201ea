package dev.corridor.cli;

import dev.corridor.control.ConfigFile;
import dev.corridor.hub.Hub;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = "Validates the configuration and the routes. It starts no server and sends nothing.")
final class Check extends Task {
    @Mixin
    ConfigOption configOption = new ConfigOption();

    @Override
    public Integer call() {
        ConfigFile config = configOption.read();
        int routes = Hub.check(config);
        out().println(configOption.file + " is valid, and so are its " + routes + " routes.");
        config.settings().correspondents().forEach((name, correspondent) -> {
            if (correspondent.status() == null && !correspondent.deduplicates()) {
                out().println(
                                "Note: " + name
                                        + " has no status query, so after a timeout only its own report or a person can clear a payment.");
            }
        });
        return 0;
    }
}
