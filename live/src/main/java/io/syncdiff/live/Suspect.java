package io.syncdiff.live;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that has not been seen equal since it changed: a row, a table or the definitions. Times are epochs. */
final class Suspect {
    static final int NEVER = Integer.MAX_VALUE;

    private static final long FIRST_PAUSE = Duration.ofMillis(50).toNanos();
    private static final int MAX_DOUBLINGS = 7;
    private static final int VERSIONS = 256;

    /** The oldest change that no equal read has followed, or {@link #NEVER}. */
    private int due;
    /** The last change on either side. */
    private int touched;
    /** The last change on a source. */
    private int changed;

    private boolean confirmed;
    private int changedAtLastRead = -1;
    private int fruitlessReads;
    private long notBefore = System.nanoTime();
    private @Nullable Map<Integer, Version> versions;

    /** What the source held at a read that followed all changes up to an epoch. */
    private record Version(long hash, int epoch) {}

    /** A suspect since the epoch {@code due}, which no source has changed after the epoch {@code changed}. */
    Suspect(int due, int changed) {
        this.due = due;
        this.touched = due == NEVER ? changed : due;
        this.changed = changed;
    }

    int due() {
        return due;
    }

    int changed() {
        return changed;
    }

    boolean isConfirmed() {
        return confirmed;
    }

    /** Whether it keeps the run from saying anything about that epoch. */
    boolean isOpenAt(int epoch) {
        return !confirmed && due != NEVER && due <= epoch;
    }

    void touch(int epoch, boolean onSource) {
        due = Math.min(due, epoch);
        touched = Math.max(touched, epoch);
        changed = onSource ? Math.max(changed, epoch) : changed;
        reopen();
    }

    /** A scan that was to cover that epoch found it different. */
    void doubt(int epoch) {
        due = Math.min(due, epoch);
        versions = null;
        reopen();
    }

    void reopen() {
        confirmed = false;
        fruitlessReads = 0;
        notBefore = System.nanoTime();
    }

    /** Whether to read it now, in a run that is to reach a verdict on that epoch; {@link #NEVER} while following. */
    boolean isWorthReading(Marks marks, int horizon, long now) {
        return due <= marks.readable() && now - notBefore >= 0 && (horizon == NEVER || isOpenAt(horizon));
    }

    /** It was equal after all changes up to that epoch. Returns whether no later one is known. */
    boolean verify(int epoch) {
        due = touched <= epoch ? NEVER : Math.max(due, epoch + 1);
        reopen();
        return due == NEVER;
    }

    /**
     * A row that is written more often than the target lags is never equal at one moment. It is as good if the target
     * holds what the source held at an earlier read.
     *
     * @return the epoch that this read verifies, or 0
     */
    int compareVersions(long sourceHash, long targetHash, Marks marks) {
        if (changed <= marks.applied() && versions == null) {
            return 0;
        }
        if (versions == null) {
            versions = new HashMap<>();
        }
        // A new version displaces an arbitrary one, so that a few old ones outlast even a long lag.
        versions.put(Math.floorMod(sourceHash, VERSIONS), new Version(sourceHash, marks.readable()));
        Version match = versions.get(Math.floorMod(targetHash, VERSIONS));
        return match != null && match.hash == targetHash && match.epoch >= due ? match.epoch : 0;
    }

    /**
     * Whether a difference is real. The marks must be from before the read, and the streams must have come to a place
     * from after it.
     */
    boolean isAtRest(Marks marks) {
        return changed <= marks.applied() && touched <= marks.visible();
    }

    void confirm(Duration lookAgainAfter) {
        confirmed = true;
        versions = null;
        notBefore = System.nanoTime() + lookAgainAfter.toNanos();
    }

    /** Puts off the next read by at least so long, and by ever more while nothing changes. */
    void postpone(Duration atLeast) {
        fruitlessReads = changed == changedAtLastRead ? fruitlessReads + 1 : 0;
        changedAtLastRead = changed;
        confirmed = false;
        long pause = fruitlessReads == 0 ? 0 : FIRST_PAUSE << Math.min(fruitlessReads - 1, MAX_DOUBLINGS);
        notBefore = System.nanoTime() + Math.max(pause, atLeast.toNanos());
    }
}
