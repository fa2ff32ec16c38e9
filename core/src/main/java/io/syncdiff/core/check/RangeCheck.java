package io.syncdiff.core.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.syncdiff.core.engine.Pace;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.core.engine.TablePlan.Trait;
import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Side;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.RowReader;
import io.syncdiff.splitter.Guide;
import io.syncdiff.splitter.Piece;
import io.syncdiff.splitter.Splitters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks a range that means the same rows on every side. It digests the range as leaves, narrows every leaf that differs,
 * and reads the small ones. All leaves of one level share a statement, so narrowing costs few round trips.
 */
final class RangeCheck {
    /** The server tests each row against every range of a statement. */
    private static final int RANGES_PER_READ = 16;

    private static final int NARROWING = 4;
    /** When this many leaves all differ, smaller ones would too. */
    private static final int HOPELESS = 8;

    private final TablePlan plan;
    private final Pace pace;
    private final Tally tally;

    RangeCheck(TablePlan plan, Tally tally) {
        this.plan = plan;
        this.pace = plan.pace();
        this.tally = tally;
    }

    void check(Piece piece) {
        check(piece, Long.MAX_VALUE, 0);
    }

    /**
     * Checks a piece, leaf after leaf in key order.
     *
     * @param parentRows the rows of the range that it was cut from, to tell when cutting gets no further
     * @param splits how often it has been split for a timeout
     */
    private void check(Piece piece, long parentRows, int splits) {
        tally.sink().beforeScan(piece.rows());
        if (plan.is(Trait.NO_DIGESTS) && !plan.is(Trait.SHARED_KEY)) {
            new BucketSearch(plan, tally).search(piece.range(), piece.rows());
            return;
        }
        if (plan.is(Trait.NO_DIGESTS) || (pace.isDense() && !piece.cuts().isEmpty())) {
            piece.divide(pace.readRows()).forEach(part -> read(List.of(new Leaf(part, null)), splits));
            return;
        }
        List<Leaf> unread = new ArrayList<>();
        for (Leaf leaf : Iterables.concat(digest(piece.divide(pace.leafRows()), splits))) {
            boolean readable = leaf.sums() != null && (leaf.matches() || leaf.rows() <= 2 * pace.readRows());
            if (!readable || (!leaf.matches() && isFull(unread, leaf))) {
                read(unread, splits);
                unread.clear();
            }
            if (readable) {
                unread.add(leaf);
            } else {
                split(leaf, parentRows, splits);
            }
        }
        read(unread, splits);
    }

    /** Each piece as leaves: itself, or where it differs smaller ones, as far as its cuts and its size warrant. */
    private List<List<Leaf>> digest(List<Piece> pieces, int splits) {
        Patience patience = patience(splits);
        List<Sums> sums;
        try {
            sums = Sums.of(
                    pieces.stream()
                            .map(piece -> new Sums.Request(plan, piece.range()))
                            .toList(),
                    patience);
        } catch (DiffException e) {
            Timeouts.requireSplittable(e, patience);
            return pieces.size() == 1
                    ? List.of(List.of(new Leaf(pieces.get(0), null)))
                    : Lists.partition(pieces, (pieces.size() + NARROWING - 1) / NARROWING).stream()
                            .flatMap(fewer -> digest(fewer, splits + 1).stream())
                            .toList();
        }
        boolean hopeless = sums.size() >= HOPELESS && sums.stream().noneMatch(Sums::match);
        List<List<Piece>> finer = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            Sums sum = sums.get(i);
            boolean oneSided = sum.source().rows() == 0 || sum.target().rows() == 0;
            boolean settled =
                    sum.match() || sum.rows() <= (hopeless || oneSided ? pace.readRows() : pace.smallLeafRows());
            List<Piece> parts = settled
                    ? List.of()
                    : new Piece(piece.range(), piece.cuts(), sum.rows())
                            .divide(Math.min(pace.leafRows(), sum.rows() / NARROWING));
            finer.add(parts.size() > 1 ? parts : List.of());
        }
        List<Piece> next = finer.stream().flatMap(List::stream).toList();
        Iterator<List<Leaf>> narrowed = next.isEmpty()
                ? Collections.emptyIterator()
                : digest(next, splits).iterator();
        List<List<Leaf>> leaves = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            List<Leaf> own = new ArrayList<>();
            finer.get(i).forEach(part -> own.addAll(narrowed.next()));
            leaves.add(own.isEmpty() ? List.of(new Leaf(pieces.get(i), sums.get(i))) : own);
        }
        return leaves;
    }

    /** Cuts a leaf that is too large to read, or that timed out, at bounds sampled from the side that has the rows. */
    private void split(Leaf leaf, long parentRows, int splits) {
        Sums sums = leaf.sums();
        KeyRange range = leaf.piece().range();
        if (!plan.is(Trait.SHARED_KEY) || (sums != null && leaf.rows() > 0.9 * parentRows)) {
            new BucketSearch(plan, tally).search(range, leaf.rows());
            return;
        }
        // After a timeout nothing says which side is the large one, so they take turns.
        boolean source = sums == null
                ? splits % 2 == 0
                : sums.source().rows() > sums.target().rows();
        long rows = sums == null ? Timeouts.smaller(leaf.rows()) : leaf.rows() / 2;
        Splitters.sampling(
                        Guide.of(plan.side(source ? Side.SOURCE : Side.TARGET)).holding(leaf.rows()), range)
                .forEach(
                        () -> pace.grain().atMost(rows),
                        piece -> check(
                                piece, sums == null ? parentRows : leaf.rows(), sums == null ? splits + 1 : splits));
    }

    private boolean isFull(List<Leaf> unread, Leaf next) {
        List<Leaf> differing = unread.stream().filter(leaf -> !leaf.matches()).toList();
        return differing.size() >= RANGES_PER_READ
                || (!differing.isEmpty()
                        && differing.stream().mapToLong(Leaf::rows).sum() + next.rows() > pace.readRows());
    }

    /** Compares the rows of those of these neighbouring leaves that differ, and counts the rest as equal. */
    private void read(List<Leaf> leaves, int splits) {
        List<KeyRange> ranges = new ArrayList<>();
        // How far a row's position is ahead of its rank among the rows read, from each rank on.
        NavigableMap<Long, Long> ahead = new TreeMap<>();
        long rank = 0;
        long equal = 0;
        for (Leaf leaf : leaves) {
            long rows = leaf.sums() == null ? 0 : leaf.sums().source().rows();
            if (leaf.matches()) {
                equal += rows;
            } else {
                ranges.add(leaf.piece().range());
                ahead.put(rank, tally.sourceRows() + equal);
                rank += rows;
            }
        }
        Patience patience = patience(splits);
        try {
            if (!ranges.isEmpty()) {
                new RowComparison(plan, tally)
                        .compare(
                                (side, rows) -> RowReader.read(
                                        plan.side(side).stream()
                                                .map(relation -> relation.slice(ranges))
                                                .toList(),
                                        patience,
                                        rows),
                                read -> plan.is(Trait.RISING)
                                        ? read
                                                + requireNonNull(ahead.floorEntry(read))
                                                        .getValue()
                                        : -1);
            }
            tally.add(Counts.rows(equal, equal));
        } catch (DiffException e) {
            Timeouts.requireSplittable(e, patience);
            for (Leaf leaf : leaves) {
                if (leaf.matches()) {
                    tally.add(Counts.rows(leaf.rows(), leaf.rows()));
                } else {
                    split(new Leaf(leaf.piece(), null), Long.MAX_VALUE, splits);
                }
            }
        }
    }

    private Patience patience(int splits) {
        return plan.relations().stream()
                .map(relation -> Timeouts.patience(relation, splits))
                .max(Comparator.comparing((Patience patience) -> !patience.splittable())
                        .thenComparingLong(Patience::timeouts))
                .orElseThrow();
    }

    /**
     * A piece with its digests.
     *
     * @param sums null if they timed out or were not asked for
     */
    private record Leaf(Piece piece, @Nullable Sums sums) {
        boolean matches() {
            return sums != null && sums.match();
        }

        long rows() {
            return sums == null ? piece.rows() : sums.rows();
        }
    }
}
