package io.syncdiff.cli;

import io.syncdiff.core.DiffListener;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows and logs a run as it goes. A terminal gets one line that is redrawn, and only the tables that fail. A pipe gets
 * a line for every table, and plain progress on standard error every ten seconds.
 */
final class ProgressDisplay implements DiffListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ProgressDisplay.class);
    private static final int BAR_WIDTH = 16;

    private final Terminal terminal;
    private final StatusLine statusLine;
    private final Mode mode;
    private final Duration interval;
    private @Nullable Progress first;
    private Duration shown = Duration.ZERO;

    ProgressDisplay(Terminal terminal, Mode mode) {
        this.terminal = terminal;
        this.mode = mode;
        statusLine = new StatusLine(terminal.out());
        interval = terminal.interactive() ? Duration.ofMillis(200) : Duration.ofSeconds(10);
    }

    @Override
    public void started(List<TableName> tables) {
        LOG.atInfo().addKeyValue("tables", tables.size()).log("tables paired");
        print(InspectorLines.started(tables.size()), true);
    }

    @Override
    public void structureCompared(TableName table, List<Finding> findings) {
        boolean equal = findings.stream().noneMatch(Finding::isDifference);
        if (mode != Mode.DATA_ONLY || !equal) {
            print(InspectorLines.structure(table, equal), !equal);
        }
    }

    @Override
    public void dataCompared(TableName table, Verdict verdict, Counts counts) {
        LOG.atInfo()
                .addKeyValue("table", table.quoted())
                .addKeyValue("verdict", verdict.label())
                .addKeyValue("sourceRows", counts.sourceRows())
                .addKeyValue("targetRows", counts.targetRows())
                .addKeyValue("differences", counts.differences())
                .log("table checked");
        if (mode == Mode.FULL || mode == Mode.DATA_ONLY || verdict == Verdict.DIFFERENT) {
            print(InspectorLines.data(table, verdict), verdict != Verdict.EQUAL);
        }
    }

    @Override
    public void notice(String message) {
        statusLine.erase();
        terminal.err().println(Printable.of(message));
    }

    @Override
    public void progress(Progress now) {
        if (first == null) {
            first = now;
        }
        if (now.elapsed().minus(shown).compareTo(interval) < 0) {
            return;
        }
        shown = now.elapsed();
        double done = (double) now.rows() / Math.max(1, now.estimatedRows());
        String text = describe(first, now, done);
        if (terminal.interactive()) {
            int filled = (int) (done * BAR_WIDTH);
            statusLine.draw("[" + "=".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + text);
        } else {
            terminal.err().println("Progress: " + text);
        }
    }

    /** The speed counts from the first report, since a resumed run starts with rows that it did not read. */
    private static String describe(Progress first, Progress now, double done) {
        long millis = now.elapsed().minus(first.elapsed()).toMillis();
        long speed = millis == 0 ? 0 : (now.rows() - first.rows()) * 1000 / millis;
        String pace = "";
        if (speed > 0) {
            long left = (now.estimatedRows() - now.rows()) / speed;
            pace = String.format(
                    Locale.ROOT, ", %,d rows/s, %d:%02d:%02d left", speed, left / 3600, left / 60 % 60, left % 60);
        }
        return String.format(
                Locale.ROOT,
                "%d%%%s, %d/%d tables, %,d rows, %,d differ",
                (int) (done * 100),
                pace,
                now.tablesDone(),
                now.tables(),
                now.rows(),
                now.differences());
    }

    private void print(String line, boolean important) {
        if (important || !terminal.interactive()) {
            statusLine.erase();
            terminal.out().println(line);
        }
    }

    @Override
    public void close() {
        statusLine.erase();
    }
}
