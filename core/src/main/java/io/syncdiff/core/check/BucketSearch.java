package io.syncdiff.core.check;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Counts;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Side;
import io.syncdiff.mysql.Digest;
import io.syncdiff.mysql.Digests;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.RowReader;
import io.syncdiff.mysql.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * Finds the differing rows of a range that cannot be cut alike on every side, in two scans however large it is. The first
 * sums each side's digests into buckets by a hash of the key; the second reads the rows of the buckets that differ.
 */
final class BucketSearch {
    private static final int ROWS_PER_BUCKET = 250;
    /** Each statement returns a row for every bucket, and a prime keeps a CRC's regularities out of the remainder. */
    private static final int MOST_BUCKETS = 8191;

    private final TablePlan plan;
    private final Tally tally;
    private final List<Integer> columns;

    BucketSearch(TablePlan plan, Tally tally) {
        this.plan = plan;
        this.tally = tally;
        this.columns = plan.matchColumns();
    }

    void search(KeyRange range, long estimatedRows) {
        if (plan.is(TablePlan.Trait.NO_DIGESTS)) {
            compare(range, UnaryOperator.identity());
            return;
        }
        int buckets = (int) Math.min(MOST_BUCKETS, Math.max(61, estimatedRows / ROWS_PER_BUCKET) | 1);
        List<Digest[]> sums = plan.connections().inParallel(List.of(Side.values()), side -> sum(side, range, buckets));
        List<Integer> differing = new ArrayList<>();
        long equal = 0;
        for (int bucket = 0; bucket < buckets; bucket++) {
            if (sums.get(0)[bucket].matches(sums.get(1)[bucket])) {
                equal += sums.get(0)[bucket].rows();
            } else {
                differing.add(bucket);
            }
        }
        if (!differing.isEmpty()) {
            compare(
                    range,
                    slice -> differing.size() == buckets
                            ? slice
                            : Digests.inBuckets(slice, columns, buckets, differing));
        }
        tally.add(Counts.rows(equal, equal));
    }

    private Digest[] sum(Side side, KeyRange range, int buckets) {
        Digest[] sums = new Digest[buckets];
        Arrays.fill(sums, Digest.EMPTY);
        scan(
                side,
                range,
                (slice, patience) -> Digests.byBucket(slice, columns, buckets, patience)
                        .forEach((bucket, digest) -> sums[bucket] = sums[bucket].plus(digest)));
        return sums;
    }

    private void compare(KeyRange range, UnaryOperator<Slice> chosen) {
        new RowComparison(plan, tally)
                .compare(
                        (side, rows) -> scan(
                                side,
                                range,
                                (slice, patience) -> RowReader.read(List.of(chosen.apply(slice)), patience, rows)),
                        rank -> -1);
    }

    private void scan(Side side, KeyRange range, BiConsumer<Slice, Patience> statement) {
        plan.side(side).forEach(relation -> new RelationScan(plan, relation, tally.sink()).scan(range, statement));
    }
}
