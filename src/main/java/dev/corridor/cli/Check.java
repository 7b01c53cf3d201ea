package dev.corridor.cli;

import dev.corridor.control.BadConfiguration;
import dev.corridor.control.ConfigFile;
import dev.corridor.delivery.Probe;
import dev.corridor.hub.Hub;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Validates the configuration and the routes. It starts no server and sends no payment.")
final class Check extends Task {
    @Mixin
    ConfigOption configOption = new ConfigOption();

    @Option(
            names = "--probe",
            paramLabel = "NAME",
            description = "Also try that correspondent's connection, and ask it about a random UETR.")
    @Nullable
    String probe;

    @Override
    public Integer call() {
        ConfigFile config = configOption.read();
        if (probe != null && !config.settings().correspondents().containsKey(probe)) {
            throw new BadConfiguration("--probe must be one of "
                    + config.settings().correspondents().keySet());
        }
        Hub.Checked checked = Hub.check(config, probe);
        out().println(configOption.file + " is valid, and so are its " + checked.routes() + " routes.");
        config.settings().correspondents().forEach((name, correspondent) -> {
            if (correspondent.status() == null && !correspondent.deduplicates()) {
                out().println(
                                "Note: " + name
                                        + " has no status query, so after a timeout only its own report or a person can clear a payment.");
            }
        });
        checked.findings().forEach(finding -> out().println((finding.ok() ? "ok    " : "WRONG ") + finding.text()));
        return checked.findings().stream().allMatch(Probe.Finding::ok) ? 0 : 1;
    }
}
