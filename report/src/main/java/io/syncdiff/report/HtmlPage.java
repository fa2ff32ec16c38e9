package io.syncdiff.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import gg.jte.output.WriterOutput;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Printable;
import io.syncdiff.model.RepairCounts;
import io.syncdiff.model.ServerInfo;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableResult;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** {@code report.html}: what its templates ask for, beyond the result itself. */
final class HtmlPage {
    /** How many items of a list are shown at first. The browser lays out no others, which keeps a long page quick. */
    static final int PAGE = 50;

    final DiffResult result;
    final Overview overview;
    final boolean redacted;
    final String style = resource("report.css");
    final String script = resource("report.js");

    HtmlPage(DiffResult result, boolean redacted) throws IOException {
        this.result = result;
        this.overview = new Overview(result);
        this.redacted = redacted;
    }

    void write(Writer out) throws IOException {
        try {
            TemplateEngine.createPrecompiled(
                            null, ContentType.Html, HtmlPage.class.getClassLoader(), HtmlPage.class.getPackageName())
                    .render("report.jte", this, new WriterOutput(out));
        } catch (TemplateException e) {
            if (e.getCause() != null && e.getCause().getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
    }

    /** A name or value with its invisible characters spelt out. The templates escape the rest. */
    static String text(Object value) {
        return Printable.of(value.toString());
    }

    /** As {@link #text}, but keeps line breaks. */
    static String script(String sql) {
        return String.join(
                "\n", sql.replace("\t", "    ").lines().map(Printable::of).toList());
    }

    static List<String> repairs(TableResult table) {
        RepairCounts repairs = table.repairs();
        List<String> lines = new ArrayList<>();
        if (repairs.repaired() > 0) {
            lines.add(Words.count(repairs.repaired(), "row") + " in the fix files");
        }
        if (repairs.forReview() > 0) {
            lines.add(Words.count(repairs.forReview(), "row")
                    + " set aside for review, since the repair would fire a trigger");
        }
        repairs.withheld().forEach((reason, rows) -> lines.add(Words.count(rows, "row") + " withheld: " + reason));
        return lines;
    }

    static String time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS)
                .toString()
                .replace('T', ' ')
                .replace("Z", " UTC");
    }

    static String status(TableResult table) {
        return table.skipped() ? "skipped" : table.verdict().label();
    }

    /** A number by which the worst tables sort first. */
    static int rank(TableResult table) {
        return switch (status(table)) {
            case "different" -> 3;
            case "unknown" -> 2;
            case "skipped" -> 1;
            default -> 0;
        };
    }

    /** Lets the page run its own script and style, and nothing else. */
    String contentPolicy() {
        return "default-src 'none'; base-uri 'none'; style-src " + hashOf(style) + "; script-src " + hashOf(script);
    }

    String servers(Side side) {
        return Words.few(
                result.servers().stream()
                        .filter(server -> server.side() == side)
                        .map(ServerInfo::address)
                        .distinct()
                        .toList(),
                2);
    }

    List<String> serverLines(Side side) {
        return result.servers().stream()
                .filter(server -> server.side() == side)
                .map(server -> server.name() + ": " + server.address() + ", version " + server.version() + ", read as "
                        + server.user() + (server.snapshot() == null ? "" : ", at snapshot " + server.snapshot()))
                .toList();
    }

    List<String> unchecked() {
        List<String> lines = new ArrayList<>(findingLines("unchecked"));
        lines.addAll(overview.gaps());
        return lines;
    }

    List<TableResult> tables() {
        return result.tables().stream()
                .sorted(Comparator.comparingInt((TableResult table) -> -rank(table))
                        .thenComparingLong(table -> -table.counts().differences()))
                .toList();
    }

    List<Finding> findings() {
        return result.findings()
                .sorted(Comparator.comparing(Finding::accepted).thenComparing(Finding::grade))
                .toList();
    }

    List<String> digests() {
        return result.tables().stream()
                .map(TableResult::method)
                .filter(Objects::nonNull)
                .map(method -> method.digest())
                .distinct()
                .toList();
    }

    List<String> tableNames(Predicate<TableResult> test) {
        return result.tables().stream()
                .filter(test)
                .map(table -> table.name().toString())
                .toList();
    }

    List<String> exclusions() {
        List<String> lines = new ArrayList<>();
        for (TableResult table : result.tables()) {
            Overview.exclusions(table).forEach(exclusion -> lines.add(table.name() + ": " + exclusion));
        }
        return lines;
    }

    List<String> findingLines(String grade) {
        return overview.findings(grade).stream()
                .map(finding -> finding.object() + ": " + finding.message())
                .toList();
    }

    String scope() {
        return switch (result.mode()) {
            case FULL -> "Structure and rows";
            case DATA_ONLY -> "Rows; structure was not compared";
            case STRUCTURE_ONLY -> "Structure; no row was read";
            case COUNTS_ONLY -> "Structure and row counts; no value was compared";
        };
    }

    /** Browsers turn CRLF into LF before they check a hash, and a checkout on Windows may hold CRLF. */
    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(HtmlPage.class, name), UTF_8)
                .replace("\r\n", "\n");
    }

    private static String hashOf(String content) {
        byte[] hash = Hashing.sha256().hashString(content, UTF_8).asBytes();
        return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
    }
}
