package dev.corridor.intake;

import dev.corridor.format.Json;
import dev.corridor.format.XmlReader;
import dev.corridor.ledger.Origin;
import dev.corridor.ledger.Original;
import dev.corridor.payment.Payload;
import dev.corridor.payment.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.apache.camel.Exchange;
import tools.jackson.databind.node.ObjectNode;

/** Takes a file of payments or a report from {@code inbox-dir}, and writes what came of it where the file will be moved. */
public final class Inbox {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z-'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int MAX_NAME_CHARS = 100;

    private final Batches batches;
    private final Reports reports;
    private final Refusals refusals;

    public Inbox(Batches batches, Reports reports, Refusals refusals) {
        this.batches = batches;
        this.reports = reports;
        this.refusals = refusals;
    }

    /** Sets the property {@code doneName} only once the ledger holds everything in the file. */
    public void take(File file, Exchange exchange) throws IOException {
        Payload bytes;
        try (InputStream in = Files.newInputStream(file.toPath())) {
            bytes = Payload.of(in.readNBytes(XmlReader.MAX_FILE_BYTES + 1));
        }
        String name = file.getName();
        Origin origin = Origin.of(Origin.Via.FILE, name, null);
        Arrival whole = new Arrival(new Original(origin, List.of(), bytes));
        ObjectNode report = Json.object().put("file", name);
        try {
            if (isReport(bytes)) {
                reports.store(whole, null);
                report.put("report", "stored");
            } else {
                report.putPOJO("items", batches.admit(new Original(origin, List.of(), bytes), refusals::keep));
            }
        } catch (Refusal refusal) {
            refusals.keep(whole, refusal);
            report.put("error", refusal.error());
        }
        String doneName = STAMP.format(Instant.now())
                + name.substring(Math.max(0, name.length() - MAX_NAME_CHARS)).replaceAll("[^\\p{L}\\p{N}._-]", "_");
        Path done = Files.createDirectories(file.toPath().resolveSibling("done"));
        Files.write(done.resolve(doneName + ".report.json"), Json.write(report).bytes());
        exchange.setProperty("doneName", doneName);
    }

    private static boolean isReport(Payload file) {
        return XmlReader.isXml(file)
                && !XmlReader.read(file, (message, item) -> {}).get(0).name.equals("FIToFICstmrCdtTrf");
    }
}
