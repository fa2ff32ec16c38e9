package io.syncdiff.report;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Printable;
import io.syncdiff.model.ServerInfo;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code summary.txt}, in sync-diff-inspector's form. The word "equivalent" stands only over what was proved. */
final class SummaryText {
    private static final String AFTER_HEADING = "\n\n\n\n";

    private SummaryText() {}

    static void write(DiffResult result, Writer out) throws IOException {
        Overview overview = new Overview(result);
        out.write("Summary" + AFTER_HEADING + "Source Database" + AFTER_HEADING);
        servers(result, Side.SOURCE, out);
        out.write("Target Databases" + AFTER_HEADING);
        servers(result, Side.TARGET, out);
        out.write("Comparison Result" + AFTER_HEADING);
        tables(result, out);
        list("The following structure differs", messages(overview.findings("difference")), out);
        list("The following could not be checked", messages(overview.findings("unchecked")), out);
        list("The following kept the run from a verdict on everything", overview.gaps(), out);
        Duration elapsed = overview.elapsed();
        out.write("Time Cost: " + goDuration(elapsed) + "\nAverage Speed: " + speed(result, elapsed) + "MB/s\n");
    }

    private static void servers(DiffResult result, Side side, Writer out) throws IOException {
        for (ServerInfo server : result.servers()) {
            if (server.side() != side) {
                continue;
            }
            String address = server.address();
            int colon = address.lastIndexOf(':');
            setting("host", colon < 0 ? address : address.substring(0, colon), out);
            if (colon >= 0) {
                out.write("port = " + Printable.of(address.substring(colon + 1)) + "\n");
            }
            setting("user", server.user(), out);
            setting("snapshot", server.snapshot(), out);
            setting("sql-mode", server.sqlMode(), out);
            out.write('\n');
        }
    }

    private static void setting(String key, @Nullable String value, Writer out) throws IOException {
        if (value != null) {
            // JSON's escapes are TOML's too.
            String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(value));
            out.write(key + " = \"" + Printable.of(quoted) + "\"\n");
        }
    }

    private static void tables(DiffResult result, Writer out) throws IOException {
        Grid equal = new Grid("TABLE", "UPCOUNT", "DOWNCOUNT");
        Grid unproved = new Grid("TABLE", "UPCOUNT", "DOWNCOUNT");
        Grid different = new Grid("TABLE", "RESULT", "STRUCTURE EQUALITY", "DATA DIFF ROWS", "UPCOUNT", "DOWNCOUNT");
        for (TableResult table : result.tables()) {
            Counts counts = table.counts();
            String name = table.name().quoted();
            if (table.skipped() || table.verdict() == Verdict.DIFFERENT) {
                different.add(
                        name,
                        table.skipped() ? "skipped" : table.coverage().gaps().isEmpty() ? "succeed" : "incomplete",
                        table.structureEqual() && !table.skipped(),
                        "+" + (counts.missing() + counts.changed()) + "/-" + (counts.extra() + counts.changed()),
                        counts.sourceRows(),
                        counts.targetRows());
            } else {
                (table.verdict() == Verdict.EQUAL ? equal : unproved)
                        .add(name, counts.sourceRows(), counts.targetRows());
            }
        }
        equal.write(
                result.mode() == Mode.DATA_ONLY
                        ? "The table data in following tables are equivalent; their structure was not compared"
                        : "The table structure and data in following tables are equivalent",
                out);
        different.write("The following tables contains inconsistent data", out);
        unproved.write(
                switch (result.mode()) {
                    case STRUCTURE_ONLY -> "No structure difference was found in following tables; no row was read";
                    case COUNTS_ONLY -> "The rows of following tables were only counted; no value was compared";
                    case FULL, DATA_ONLY -> "The following tables were not fully compared";
                },
                out);
    }

    private static List<String> messages(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.object().quoted() + ": " + finding.message())
                .toList();
    }

    private static void list(String heading, List<String> lines, Writer out) throws IOException {
        if (!lines.isEmpty()) {
            out.write(heading + "\n\n");
            for (String line : lines) {
                out.write("- " + Printable.of(line) + "\n");
            }
            out.write("\n\n");
        }
    }

    /** A time as Go prints it, such as {@code 1m2.5s}. */
    private static String goDuration(Duration time) {
        if (time.toSeconds() == 0) {
            return time.toMillis() + "ms";
        }
        BigDecimal seconds = BigDecimal.valueOf(time.toMillis() % 60_000, 3).stripTrailingZeros();
        return (time.toHours() > 0 ? time.toHours() + "h" : "")
                + (time.toMinutes() > 0 ? time.toMinutesPart() + "m" : "")
                + seconds.toPlainString() + "s";
    }

    /** The catalog's estimate of the bytes that were read, over the time. */
    private static String speed(DiffResult result, Duration elapsed) {
        double bytes = 0;
        for (TableResult table : result.tables()) {
            if (table.method() != null && table.counts().sourceRows() > 0) {
                double share = table.counts().sourceRows()
                        / Math.max(1.0, (double) table.method().estimatedRows());
                bytes += table.method().estimatedBytes() * Math.min(1, share);
            }
        }
        return BigDecimal.valueOf(bytes / (1 << 20) * 1000 / Math.max(1, elapsed.toMillis()))
                .setScale(6, RoundingMode.HALF_UP)
                .toPlainString();
    }
}
