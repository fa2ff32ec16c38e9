package io.syncdiff.live;

import com.google.common.collect.Lists;
import io.syncdiff.core.check.ChunkSink;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffException.Code;
import io.syncdiff.model.Key;
import io.syncdiff.model.RowDifference;
import io.syncdiff.mysql.Connections;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads suspect rows from both sides, and clears or confirms them. */
final class Rereader {
    private static final int BATCH_KEYS = 800;
    /** So many batches for each thread are read before they are judged. */
    private static final int BATCHES_IN_A_TURN = 8;

    private final Ledger ledger;
    private final Logs logs;
    private final Connections connections;
    private final int threads;
    private final Consumer<RowDifference> confirmed;

    private record Batch(Tracked table, List<Key> keys) {}

    private record Read(
            Batch batch, Sighting seen, @Nullable DiffException failure) {}

    Rereader(Ledger ledger, Logs logs, int threads, Consumer<RowDifference> confirmed) {
        this.ledger = ledger;
        this.logs = logs;
        this.threads = threads;
        this.confirmed = confirmed;
        connections = logs.target().connections();
    }

    /** Reads all suspects that are worth it. The marks are from before. */
    void read(Plan plan, Marks marks, int horizon) {
        List<Batch> batches = new ArrayList<>();
        synchronized (ledger) {
            for (Tracked table : ledger.tables()) {
                Lists.partition(table.keysToRead(marks, horizon), BATCH_KEYS)
                        .forEach(keys -> batches.add(new Batch(table, keys)));
            }
        }
        for (List<Batch> turn : Lists.partition(batches, threads * BATCHES_IN_A_TURN)) {
            List<Read> reads = connections.inParallel(turn, threads, batch -> read(plan, batch));
            // A difference is real only if no change to its row was on the way when it was read.
            boolean caughtUp = mayConfirm(reads, marks);
            if (caughtUp) {
                logs.catchUp();
            }
            for (Read read : reads) {
                announce(plan, read, judge(read, marks, caughtUp));
            }
        }
    }

    /** Returns the failure if a server refuses, as it may while DDL is on its way. */
    private static @Nullable DiffException tryRead(Plan plan, Batch batch, ChunkSink sink) {
        try {
            plan.read(batch.table.shape(), batch.keys, sink);
            return null;
        } catch (DiffException e) {
            if (e.code() != Code.SERVER && e.code() != Code.ACCESS_DENIED) {
                throw e;
            }
            return e;
        }
    }

    private static Read read(Plan plan, Batch batch) {
        Sighting seen = new Sighting();
        return new Read(batch, seen, tryRead(plan, batch, seen));
    }

    private boolean mayConfirm(List<Read> reads, Marks marks) {
        synchronized (ledger) {
            return reads.stream()
                    .anyMatch(read ->
                            read.seen.differing().stream().anyMatch(key -> read.batch.table.isAtRest(key, marks)));
        }
    }

    /** Returns the keys that are newly confirmed. */
    private List<Key> judge(Read read, Marks marks, boolean caughtUp) {
        Tracked table = read.batch.table;
        List<Key> confirmedKeys = new ArrayList<>();
        synchronized (ledger) {
            if (read.failure != null) {
                table.postpone(read.batch.keys, String.valueOf(read.failure.getMessage()));
                ledger.doubtDefinitions();
                return confirmedKeys;
            }
            // To a server 'a' may be the key 'A', so a row can answer under other bytes than were asked for.
            Set<Key> asked = Set.copyOf(read.batch.keys);
            List<Key> others = read.seen.unequal().stream()
                    .filter(key -> !asked.contains(key))
                    .toList();
            int due = others.isEmpty() ? 0 : Math.min(table.oldestOpen(), marks.readable());
            for (Key key : read.batch.keys) {
                if (table.judge(
                        key,
                        read.seen.get(key),
                        marks,
                        caughtUp && read.seen.differing().contains(key))) {
                    confirmedKeys.add(key);
                }
            }
            others.forEach(key -> table.doubt(key, due));
        }
        return confirmedKeys;
    }

    /** Rows are not kept while they are judged, since they may be large, so the listener's are read once more. */
    private void announce(Plan plan, Read read, List<Key> keys) {
        if (!keys.isEmpty()) {
            tryRead(plan, new Batch(read.batch.table, keys), (_position, difference) -> {
                if (Fingerprint.of(difference).equals(read.seen.get(Sighting.key(difference.row())))) {
                    confirmed.accept(difference);
                }
            });
        }
    }
}
