package io.syncdiff.live;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.syncdiff.model.Key;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is in doubt and what is confirmed in one target table, under one definition. Guarded by the {@link Ledger}. */
final class Tracked {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(10);
    private static final int SCAN_TRIES = 3;

    private final Shape shape;
    private final Map<Key, Suspect> keys = new LinkedHashMap<>();
    private final Map<Key, Fingerprint> confirmedKeys = new HashMap<>();
    /** The differences of a table with no key. */
    private final Multiset<Fingerprint> confirmedRows = HashMultiset.create();
    /** The table as a whole, which only a scan can verify. */
    private final Suspect whole;

    /** No source has changed a key that is not a suspect after this epoch. */
    private int forgotten;
    /** The last change whose keys are unknown. */
    private int blind;

    private boolean anchored;
    private boolean stale;
    private boolean overflowed;
    private int failedScans;
    private @Nullable ScannedTable lastScan;
    private long keysRead;
    private String problem = "";

    /** A table that needs a scan since the epoch {@code due}, and whose changes are noted from {@code now} on. */
    Tracked(Shape shape, int due, int now) {
        this.shape = shape;
        whole = new Suspect(due, now);
        forgotten = now;
    }

    Shape shape() {
        return shape;
    }

    int size() {
        return keys.size();
    }

    /** Notes a change of one row. With no room for another suspect, the table is scanned again instead. */
    void touch(Key key, int epoch, boolean onSource, boolean room) {
        Suspect suspect = keys.get(key);
        if (suspect != null) {
            suspect.touch(epoch, onSource);
            confirmedKeys.remove(key);
        } else if (room) {
            keys.put(key, new Suspect(epoch, onSource ? epoch : forgotten));
        } else {
            forgotten = epoch;
            whole.touch(epoch, true);
        }
    }

    /** Notes a change that may have been to any row. */
    void touchAll(int epoch) {
        blind = epoch;
        whole.touch(epoch, true);
        confirmedKeys.keySet().forEach(key -> keys.getOrDefault(key, whole).reopen());
        confirmedKeys.clear();
        confirmedRows.clear();
    }

    /** Notes DDL. Nothing is read until the table has been planned anew. */
    void redefine(int epoch) {
        touchAll(epoch);
        stale = true;
    }

    /** Notes that the streams bring every change to it from this epoch on. Returns whether that is news. */
    boolean anchor(int epoch) {
        if (anchored) {
            return false;
        }
        anchored = true;
        touchAll(epoch);
        return true;
    }

    boolean isStale() {
        return stale || !anchored;
    }

    /** Makes a row a suspect because a read that covered the epoch {@code due} found it different. */
    void doubt(Key key, int due) {
        keys.computeIfAbsent(key, _key -> new Suspect(due, forgotten)).doubt(due);
        confirmedKeys.remove(key);
    }

    /** Goes on from a checkpoint, whose suspects take the place of a scan. */
    void restore(List<Key> suspects) {
        anchored = true;
        whole.verify(forgotten);
        suspects.forEach(key -> keys.put(key, new Suspect(Ledger.RESTORED, Ledger.RESTORED)));
    }

    List<Key> keysToRead(Marks marks, int horizon) {
        long now = System.nanoTime();
        return keys.entrySet().stream()
                .filter(entry -> !isStale() && entry.getValue().isWorthReading(marks, horizon, now))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether a difference in this row would be confirmed if no stream brought a change to it. */
    boolean isAtRest(Key key, Marks marks) {
        Suspect suspect = keys.get(key);
        return suspect != null && suspect.isAtRest(marks) && blind <= marks.applied();
    }

    /**
     * Takes the outcome of reading a row.
     *
     * @param found null if it was equal
     * @param firm whether the engine found it different twice, and the streams have come to a place from after that
     * @return whether a difference is newly confirmed
     */
    boolean judge(Key key, @Nullable Fingerprint found, Marks marks, boolean firm) {
        Suspect suspect = keys.get(key);
        if (suspect == null) {
            return false;
        }
        keysRead++;
        problem = "";
        Fingerprint before = confirmedKeys.remove(key);
        if (found != null && firm && isAtRest(key, marks)) {
            suspect.confirm(LOOK_AGAIN);
            confirmedKeys.put(key, found);
            return !found.equals(before);
        }
        int verified =
                found == null ? marks.readable() : suspect.compareVersions(found.source(), found.target(), marks);
        if (verified == 0) {
            suspect.postpone(Duration.ZERO);
        } else if (suspect.verify(verified)) {
            forgotten = Math.max(forgotten, suspect.changed());
            keys.remove(key);
        }
        return false;
    }

    /** Notes that rows could not be read. */
    void postpone(List<Key> unread, String why) {
        problem = why;
        for (Key key : unread) {
            confirmedKeys.remove(key);
            keys.getOrDefault(key, whole).postpone(Duration.ZERO);
        }
    }

    boolean wantsScan(Marks marks, int horizon) {
        // Scanning again would only find the same rows, until those have been cleared.
        boolean full = overflowed && keys.values().stream().anyMatch(key -> key.due() <= whole.due());
        return !isStale() && !full && !isGivenUp(horizon) && whole.isWorthReading(marks, horizon, System.nanoTime());
    }

    /** Takes the outcome of a scan that began with these marks, once the streams have come to a place after it. */
    void scanned(ScannedTable scan, Marks marks) {
        lastScan = scan;
        overflowed = scan.overflowed();
        failedScans = scan.gaps().isEmpty() ? 0 : failedScans + 1;
        confirmedRows.clear();
        int due = Math.min(whole.due(), marks.readable());
        scan.keys().forEach(key -> doubt(key, due));
        boolean firm = scan.gaps().isEmpty() && !scan.rows().contains(Fingerprint.MOVED);
        if (!scan.rows().isEmpty() && firm && whole.isAtRest(marks)) {
            confirmedRows.addAll(scan.rows());
            whole.doubt(due);
            whole.confirm(LOOK_AGAIN.plus(scan.took().multipliedBy(10)));
        } else if (!scan.rows().isEmpty() || !scan.gaps().isEmpty() || overflowed) {
            whole.postpone(scan.gaps().isEmpty() ? scan.took() : Duration.ofSeconds(failedScans));
        } else if (!whole.verify(marks.readable())) {
            whole.postpone(scan.took());
        }
    }

    /** Whether a scan, if one is needed, has been tried. */
    boolean isPastFirstScan() {
        return lastScan != null || whole.due() == Suspect.NEVER;
    }

    /** Whether more reading can change what the run says of this table at that epoch. */
    boolean isOpenAt(int horizon) {
        return (whole.isOpenAt(horizon) && !isGivenUp(horizon)) || openKeys(horizon) > 0;
    }

    /** A table that cannot be read, or has more differences than there is room for, does not hold up the verdict. */
    private boolean isGivenUp(int horizon) {
        return (horizon != Suspect.NEVER && failedScans >= SCAN_TRIES) || (overflowed && differences() > 0);
    }

    boolean needsScan(int horizon) {
        return whole.isOpenAt(horizon);
    }

    long openKeys(int horizon) {
        return keys.values().stream().filter(key -> key.isOpenAt(horizon)).count();
    }

    int differences() {
        return confirmedKeys.size() + confirmedRows.size();
    }

    /** The oldest epoch about which something is still open. */
    int oldestOpen() {
        return suspects()
                .filter(suspect -> !suspect.isConfirmed())
                .mapToInt(Suspect::due)
                .min()
                .orElse(Suspect.NEVER);
    }

    /** The last epoch in which a source changed one of the suspects. */
    int lastChange() {
        return keys.isEmpty()
                ? 0
                : keys.values().stream().mapToInt(Suspect::changed).reduce(blind, Math::max);
    }

    /** Whether the suspects are all that a later run must read. */
    boolean isResumable() {
        return whole.due() == Suspect.NEVER;
    }

    List<Key> keys() {
        return List.copyOf(keys.keySet());
    }

    Outcome outcome(int horizon) {
        Multiset<Fingerprint> differences = HashMultiset.create(confirmedRows);
        differences.addAll(confirmedKeys.values());
        return new Outcome(
                shape,
                keys.keySet().stream().filter(confirmedKeys::containsKey).toList(),
                differences,
                lastScan,
                keysRead,
                openKeys(horizon),
                needsScan(horizon),
                problem);
    }

    private Stream<Suspect> suspects() {
        return Stream.concat(Stream.of(whole), keys.values().stream());
    }
}
