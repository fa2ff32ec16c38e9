package io.syncdiff.core.check;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.syncdiff.mysql.PackedRow;
import io.syncdiff.spill.Numbered;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Drops the rows that both sides have byte for byte, in the same number, without taking them apart. Even where rows
 * differ, most do not. Opens no connections or files.
 */
public final class Sieve {
    /** Rows that differ and lie closer than this would share a leaf, so they count as one cluster. */
    private static final int CLUSTER_ROWS = 32;

    private Sieve() {}

    /** The order that both sides must be in. */
    public static int compare(Numbered<PackedRow> one, Numbered<PackedRow> other) {
        return Arrays.compare(one.value().bytes(), other.value().bytes());
    }

    /** Passes on all other rows, with all their copies on both sides, and returns in how many clusters they lie. */
    public static long sift(
            Iterator<Numbered<PackedRow>> sourceRows,
            Iterator<Numbered<PackedRow>> targetRows,
            Consumer<Numbered<PackedRow>> left) {
        PeekingIterator<Numbered<PackedRow>> source = Iterators.peekingIterator(sourceRows);
        PeekingIterator<Numbered<PackedRow>> target = Iterators.peekingIterator(targetRows);
        long clusters = 0;
        long nextCluster = 0;
        for (long step = 0; source.hasNext() || target.hasNext(); step++) {
            int order = !source.hasNext() ? 1 : !target.hasNext() ? -1 : compare(source.peek(), target.peek());
            if (order != 0) {
                left.accept(order < 0 ? source.next() : target.next());
            } else if (cancels(source, target, left)) {
                continue;
            }
            if (step >= nextCluster) {
                clusters++;
                nextCluster = step + CLUSTER_ROWS;
            }
        }
        return clusters;
    }

    /** Takes the pairs of the next row. If one side has more copies, the repair must know of them all. */
    private static boolean cancels(
            PeekingIterator<Numbered<PackedRow>> source,
            PeekingIterator<Numbered<PackedRow>> target,
            Consumer<Numbered<PackedRow>> left) {
        Numbered<PackedRow> first = source.next();
        Numbered<PackedRow> partner = target.next();
        long pairs = 1;
        boolean again = isNext(first, source);
        for (; again == isNext(first, target); again = isNext(first, source)) {
            if (!again) {
                return true;
            }
            source.next();
            target.next();
            pairs++;
        }
        for (; pairs > 0; pairs--) {
            left.accept(first);
            left.accept(partner);
        }
        return false;
    }

    private static boolean isNext(Numbered<PackedRow> row, PeekingIterator<Numbered<PackedRow>> rows) {
        return rows.hasNext()
                && Arrays.equals(row.value().bytes(), rows.peek().value().bytes());
    }
}
