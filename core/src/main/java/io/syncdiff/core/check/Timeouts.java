package io.syncdiff.core.check;

import io.syncdiff.model.DiffException;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.Relation;

/** When a statement that times out is split, and when it is waited for. */
final class Timeouts {
    /** Each split leaves an eighth, so after this many a range is 4,000 times smaller. */
    private static final int MOST_SPLITS = 4;

    private static final long LARGEST_RANGE_BYTES = 256 << 20;

    private Timeouts() {}

    /** The patience for a range of a relation that has been split after so many timeouts. */
    static Patience patience(Relation relation, int splits) {
        if (relation.key() == null || relation.key().index() == null) {
            return Patience.scanning(relation.stats().bytes());
        }
        return splits < MOST_SPLITS
                ? Patience.SPLIT
                : Patience.scanning(Math.min(relation.stats().bytes(), LARGEST_RANGE_BYTES));
    }

    /** Rethrows unless the failure is a timeout that splitting may cure. */
    static void requireSplittable(DiffException e, Patience patience) {
        if (e.code() != DiffException.Code.TIMEOUT || !patience.splittable()) {
            throw e;
        }
    }

    /** The rows for each piece of a range that timed out. The estimate may be what was wrong, so 0 is not believed. */
    static long smaller(long estimatedRows) {
        return Math.max(estimatedRows / 8, estimatedRows == 0 ? 1000 : 1);
    }
}
