package io.syncdiff.core.check;

import io.syncdiff.model.Counts;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.Side;
import io.syncdiff.mysql.Digest;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The running totals of one chunk's check. */
final class Tally {
    private final ChunkSink sink;
    private Counts counts = Counts.NONE;
    private @Nullable BigInteger balance = BigInteger.ZERO;
    private long unpaired;
    private long clusters;

    Tally(ChunkSink sink) {
        this.sink = sink;
    }

    ChunkSink sink() {
        return sink;
    }

    void add(Counts more) {
        counts = counts.plus(more);
    }

    void addTotal(Side side, Digest digest) {
        boolean source = side == Side.SOURCE;
        add(Counts.rows(source ? digest.rows() : 0, source ? 0 : digest.rows()));
        BigInteger hash = digest.hash();
        balance = balance == null || hash == null ? null : balance.add(source ? hash : hash.negate());
    }

    void addUnpaired(long rows) {
        unpaired += rows;
    }

    void addClusters(long more) {
        clusters += more;
    }

    /** A difference counts only once the sink has taken it. */
    void report(long position, RowDifference difference) {
        sink.difference(position, difference);
        add(Counts.of(difference));
    }

    /** The source rows counted so far, which is the position of the next. */
    long sourceRows() {
        return counts.sourceRows();
    }

    long clusters() {
        return clusters;
    }

    Outcome outcome(Outcome.@Nullable Failure failure) {
        return new Outcome(counts, balance, unpaired, failure);
    }
}
