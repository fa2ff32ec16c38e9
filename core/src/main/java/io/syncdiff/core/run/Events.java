package io.syncdiff.core.run;

import io.syncdiff.core.DiffListener;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Finding;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the listener what happens, one call at a time, and counts differences against their limit. Thread-safe. */
public final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);

    private final DiffListener listener;
    private final long limit;
    private final Runnable onLimit;
    private final long began = System.nanoTime();
    private long estimatedRows;
    private int tables;
    private int tablesDone;
    private double rows;
    private long differences;

    /**
     * Events for one run.
     *
     * @param limit the most differences to take, or 0 for all
     */
    Events(DiffListener listener, long limit, Runnable onLimit) {
        this.listener = listener;
        this.limit = limit;
        this.onLimit = onLimit;
    }

    synchronized void started(List<SelectedTable> selected) {
        List<TablePlan> plans = selected.stream()
                .flatMap(table -> Stream.ofNullable(table.plan()))
                .toList();
        tables = plans.size();
        estimatedRows = plans.stream().mapToLong(TablePlan::estimatedRows).sum();
        tell(() -> listener.started(selected.stream().map(SelectedTable::name).toList()));
    }

    synchronized void structureCompared(TableName table, List<Finding> findings) {
        tell(() -> listener.structureCompared(table, findings));
    }

    /** Passes a difference on. Past the limit it throws a cancellation instead, so that the difference is not counted. */
    public void difference(RowDifference difference) {
        boolean reached;
        synchronized (this) {
            if (limit > 0 && differences >= limit) {
                throw new DiffException(DiffException.Code.CANCELLED, "The limit on differences was reached.");
            }
            reached = repeat(difference);
        }
        if (reached) {
            onLimit.run();
        }
    }

    /** Passes on a difference that has been counted for good. True if it reaches the limit. */
    synchronized boolean repeat(RowDifference difference) {
        differences++;
        tell(() -> listener.difference(difference));
        return limit > 0 && differences >= limit;
    }

    /** Counts rows that are done, as the mean of both sides'. */
    public synchronized void advance(Counts counts) {
        rows += (counts.sourceRows() + counts.targetRows()) / 2.0;
        long done = Math.round(rows);
        tell(() -> listener.progress(new DiffListener.Progress(
                done,
                Math.max(done, estimatedRows),
                tablesDone,
                tables,
                differences,
                Duration.ofNanos(System.nanoTime() - began))));
    }

    /** A table has been concluded. */
    public void finished(Ledger ledger) {
        Verdict verdict = ledger.verdict();
        Counts counts = ledger.counts();
        synchronized (this) {
            tablesDone++;
            tell(() -> listener.dataCompared(ledger.plan().name(), verdict, counts));
            advance(Counts.NONE);
        }
    }

    public synchronized void notice(String message) {
        LOG.info("{}", message);
        tell(() -> listener.notice(message));
    }

    /** A listener's own DiffException must end the run, and not pass for a server's failure. */
    private static void tell(Runnable call) {
        try {
            call.run();
        } catch (DiffException e) {
            throw new IllegalStateException("A listener failed: " + e.getMessage(), e);
        }
    }
}
