package io.syncdiff.live;

import io.syncdiff.model.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that is in doubt. Streams add to it and reads take from it. Its monitor guards it, its tables, the {@link
 * Timeline} and each {@link Watch}'s place, so that suspects and positions always belong together.
 */
final class Ledger {
    /** What a checkpoint brings counts as changed in this epoch. All else comes later. */
    static final int RESTORED = 1;

    private final int maxSuspects;
    private final Map<TableName, Tracked> tables = new TreeMap<>();
    private int epoch = RESTORED + 1;
    private final Suspect definitions = new Suspect(epoch, epoch);
    private int size;
    private long rowChanges;

    Ledger(int maxSuspects) {
        this.maxSuspects = maxSuspects;
    }

    int maxSuspects() {
        return maxSuspects;
    }

    /** The epoch that changes fall in now. */
    synchronized int epoch() {
        return epoch;
    }

    /** Ends the current epoch and returns it. */
    synchronized int endEpoch() {
        size = tables.values().stream().mapToInt(Tracked::size).sum();
        return epoch++;
    }

    synchronized void commit(Touches touches) {
        rowChanges += touches.rowChanges();
        for (Touches.Row row : touches.rows()) {
            Tracked table = row.table();
            size -= table.size();
            table.touch(row.key(), epoch, row.onSource(), size + table.size() < maxSuspects);
            size += table.size();
        }
        touches.blind().forEach(table -> table.touchAll(epoch));
        touches.redefined().forEach(table -> table.redefine(epoch));
        if (touches.definitions()) {
            definitions.touch(epoch, true);
        }
    }

    /** Asks for a new plan before the verdict, because the definitions may have changed unseen. */
    synchronized void doubtDefinitions() {
        definitions.doubt(Math.min(epoch, settled() + 1));
    }

    synchronized boolean isPastFirstScan() {
        return tables.values().stream().allMatch(Tracked::isPastFirstScan);
    }

    synchronized List<Tracked> tablesToScan(Marks marks, int horizon) {
        return tables.values().stream()
                .filter(table -> table.wantsScan(marks, horizon))
                .toList();
    }

    /** Whether to plan anew. Past the horizon, DDL counts only if its table still has rows to be read. */
    synchronized boolean wantsPlan(Marks marks, int horizon) {
        if (!definitions.isOpenAt(horizon)
                && tables.values().stream().anyMatch(table -> table.isStale() && table.isOpenAt(horizon))) {
            doubtDefinitions();
        }
        return definitions.isWorthReading(marks, horizon, System.nanoTime());
    }

    /** The set of tables and their structure. */
    Suspect definitions() {
        return definitions;
    }

    /** In name order. */
    synchronized List<Tracked> tables() {
        return List.copyOf(tables.values());
    }

    /** The tables of a new plan. Those that have not changed keep their state; the others need a scan. */
    synchronized List<Tracked> successors(Collection<Shape> shapes, int horizon) {
        return shapes.stream()
                .map(shape -> {
                    Tracked old = tables.get(shape.name());
                    if (old != null
                            && !old.isStale()
                            && shape.definition().equals(old.shape().definition())) {
                        return old;
                    }
                    int due = Math.min(Math.min(epoch, horizon), old == null ? epoch : old.oldestOpen());
                    return new Tracked(shape, due, epoch);
                })
                .toList();
    }

    synchronized void track(List<Tracked> planned) {
        tables.clear();
        planned.forEach(table -> tables.put(table.shape().name(), table));
    }

    /** How many differing rows a scan may hand in. It has room of its own, so that streams cannot crowd it out. */
    synchronized long roomForScan() {
        return Math.min(maxSuspects, 2L * maxSuspects - size);
    }

    synchronized boolean isOpenAt(int horizon) {
        return definitions.isOpenAt(horizon) || tables.values().stream().anyMatch(table -> table.isOpenAt(horizon));
    }

    /** The last epoch up to which everything is verified or confirmed different. */
    synchronized int settled() {
        int oldest = definitions.isConfirmed() ? epoch : Math.min(epoch, definitions.due());
        return tables.values().stream().mapToInt(Tracked::oldestOpen).reduce(oldest, Math::min) - 1;
    }

    synchronized long rowChanges() {
        return rowChanges;
    }
}
