package io.syncdiff.live;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import org.jspecify.annotations.Nullable;

/**
 * A difference, cut down to what tells it from another. Rows are not kept, since they may be large and many.
 *
 * @param source a hash of the source's row, or of its absence
 * @param target the same for the target. Equal rows have equal hashes, whichever side they are from
 */
record Fingerprint(long source, long target) {
    /** Only a value longer than this may come as its hash. */
    private static final int SHORT = 64;

    /** Stands for a row that was written while it was read, and of which nothing else is known. */
    static final Fingerprint MOVED = new Fingerprint(1, 2);

    static Fingerprint of(@Nullable Row source, @Nullable Row target) {
        return new Fingerprint(source == null ? 0 : hash(source), target == null ? 0 : hash(target));
    }

    static Fingerprint of(RowDifference difference) {
        if (difference instanceof RowDifference.Changed changed) {
            return of(changed.source(), changed.target());
        }
        if (difference instanceof RowDifference.Conflict conflict) {
            // No read of the target gives this second hash, so a conflict never passes for an earlier version.
            return new Fingerprint(
                    conflict.sources().stream().mapToLong(Fingerprint::hash).sum(), -1);
        }
        return difference instanceof RowDifference.Missing ? of(difference.row(), null) : of(null, difference.row());
    }

    private static long hash(Row row) {
        Hasher hasher = Hashing.sha256().newHasher();
        for (int i = 0; i < row.layout().columns().size(); i++) {
            byte[] cell = row.cell(i);
            if (cell == null) {
                hasher.putInt(row.state(i) == Row.State.ABSENT ? -3 : -1);
            } else if (row.state(i) == Row.State.HASHED) {
                hasher.putInt(-2).putBytes(cell);
            } else if (cell.length > SHORT) {
                hasher.putInt(-2).putString(Hashing.sha256().hashBytes(cell).toString(), US_ASCII);
            } else {
                hasher.putInt(cell.length).putBytes(cell);
            }
        }
        return hasher.hash().asLong();
    }
}
