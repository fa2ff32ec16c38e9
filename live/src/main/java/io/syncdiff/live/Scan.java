package io.syncdiff.live;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.syncdiff.core.run.Steps;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Key;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scan of some tables in the background, which gathers the rows that did not match. */
final class Scan implements Steps.ScanSink {
    private final Marks marks;
    private final Consumer<String> notices;
    private final long began = System.nanoTime();
    private final Map<TableName, Gathered> open = new HashMap<>();
    private final Map<Tracked, ScannedTable> finished = new HashMap<>();
    private CompletableFuture<Void> task = CompletableFuture.completedFuture(null);
    private long room;
    private volatile long rows;

    private static final class Gathered {
        final Tracked table;
        final Set<Key> keys = new HashSet<>();
        final Multiset<Fingerprint> rows = HashMultiset.create();
        boolean overflowed;

        Gathered(Tracked table) {
            this.table = table;
        }
    }

    /** A scan that begins after these marks, and keeps at most {@code room} rows. */
    Scan(Marks marks, long room, Consumer<String> notices) {
        this.marks = marks;
        this.room = room;
        this.notices = notices;
    }

    void start(Plan plan, List<Tracked> tables) {
        synchronized (this) {
            tables.forEach(table -> open.put(table.shape().name(), new Gathered(table)));
        }
        var plans = tables.stream().map(table -> plan.of(table.shape())).toList();
        task = CompletableFuture.runAsync(
                () -> Steps.scan(plan.comparison(), plans, this),
                plans.get(0).connections().executor());
    }

    long rows() {
        return rows;
    }

    /** Throws what the scan has failed with, if it has. */
    void requireSound() {
        try {
            task.getNow(null);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Enters the tables that are done in the ledger. Returns whether that was all. */
    boolean handOver(Logs logs, Ledger ledger) {
        boolean ended = task.isDone();
        requireSound();
        Map<Tracked, ScannedTable> done;
        synchronized (this) {
            done = Map.copyOf(finished);
        }
        if (done.values().stream().anyMatch(table -> !table.rows().isEmpty())) {
            logs.catchUp();
        }
        synchronized (ledger) {
            done.forEach((table, scanned) -> table.scanned(scanned, marks));
            if (done.values().stream().anyMatch(table -> !table.gaps().isEmpty())) {
                ledger.doubtDefinitions();
            }
        }
        synchronized (this) {
            finished.keySet().removeAll(done.keySet());
        }
        return ended;
    }

    @Override
    public void suspected(@Nullable Row source, @Nullable Row target) {
        // A pair of rows ends as a difference, as unsettled or as equal. A lone target row may end as none of them.
        if (source == null && target != null) {
            gather(target, Fingerprint.MOVED);
        }
    }

    @Override
    public void unsettled(Row row) {
        gather(row, Fingerprint.MOVED);
    }

    @Override
    public void difference(RowDifference difference) {
        Row row = difference.row();
        gather(row, row.layout().hasIdentity() ? Fingerprint.MOVED : Fingerprint.of(difference));
    }

    @Override
    public synchronized void finished(TableName name, Verdict verdict, Counts counts, List<String> unread) {
        Gathered found = requireNonNull(open.remove(name));
        boolean unexplained = verdict != Verdict.EQUAL
                && unread.isEmpty()
                && found.keys.isEmpty()
                && found.rows.isEmpty()
                && !found.overflowed;
        if (unexplained) {
            found.rows.add(Fingerprint.MOVED);
        }
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        finished.put(
                found.table,
                new ScannedTable(found.keys, found.rows, found.overflowed, counts.sourceRows(), unread, took));
    }

    @Override
    public void progress(long total) {
        rows = total;
    }

    @Override
    public void notice(String message) {
        notices.accept(message);
    }

    /** A row with a key is kept by that, and one without by its fingerprint. */
    private synchronized void gather(Row row, Fingerprint fingerprint) {
        Gathered found = requireNonNull(open.get(row.layout().table()));
        Key key = row.layout().hasIdentity() ? Sighting.key(row) : null;
        if (key != null && found.keys.contains(key)) {
            return;
        }
        // Each table gets one row whatever the others took, so that none is left without a verdict.
        if (room <= 0 && !(found.keys.isEmpty() && found.rows.isEmpty())) {
            found.overflowed = true;
        } else if (key == null ? found.rows.add(fingerprint) : found.keys.add(key)) {
            room--;
        }
    }
}
