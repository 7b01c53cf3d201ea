package dev.corridor.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Writes every item of a list in the API, page by page, as CSV or JSON Lines. */
final class Export {
    /** A spreadsheet runs a cell that begins so as a formula. */
    private static final Pattern FORMULA = Pattern.compile("(?s)([\\s\\p{Zs}]*[=+\\-@＝＋－＠]|[\\t\\r\\n]).*");

    private static final Pattern STEERS_A_TERMINAL =
            Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t\\n]]");

    enum Format {
        CSV,
        JSONL
    }

    @Option(names = "--format", description = "csv or jsonl (default: csv; jsonl with --json).")
    @Nullable
    Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here instead of to standard output.")
    @Nullable
    Path output;

    /** @param columns for CSV: each item's fields, in order */
    void write(ClientTask task, Stream<JsonNode> items, List<String> columns) throws IOException {
        boolean csv = format == null ? !task.json : format == Format.CSV;
        PrintWriter out = output == null ? task.out() : new PrintWriter(Files.newBufferedWriter(output));
        if (csv) {
            // Without the mark, Excel takes a UTF-8 file for the local code page.
            out.print((output == null ? "" : "\uFEFF") + String.join(",", columns) + "\r\n");
        }
        items.forEach(item -> out.print(
                csv
                        ? columns.stream()
                                .map(column -> cell(item.path(column)))
                                .collect(Collectors.joining(",", "", "\r\n"))
                        : escapeControls(item.toString()) + "\n"));
        if (out.checkError()) {
            throw new CommandFailed("The export could not be written whole");
        }
        if (output != null) {
            out.close();
        }
    }

    static String cell(JsonNode value) {
        String text =
                escapeControls((value.isContainer() ? value.toString() : value.asString("")).replace("\r\n", "\n"));
        return '"' + (FORMULA.matcher(text).matches() ? "'" : "") + text.replace("\"", "\"\"") + '"';
    }

    /** In JSON's own notation, so that JSON stays the same JSON. */
    static String escapeControls(String text) {
        return STEERS_A_TERMINAL
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u%04x".formatted((int) found.group().charAt(0))));
    }
}
