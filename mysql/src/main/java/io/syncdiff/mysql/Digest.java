package io.syncdiff.mysql;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A count of rows and a hash of them.
 *
 * @param hash null if the server could not compute it
 */
public record Digest(long rows, @Nullable BigInteger hash) {
    public static final Digest EMPTY = new Digest(0, BigInteger.ZERO);

    /** The digest of two sets of rows together. Only one of them may be ordered, and only beside {@link #EMPTY}. */
    public Digest plus(Digest other) {
        return new Digest(rows + other.rows, hash == null || other.hash == null ? null : hash.add(other.hash));
    }

    /** Whether this proves that the rows are the same. */
    public boolean matches(Digest other) {
        return rows == other.rows && hash != null && hash.equals(other.hash);
    }
}
