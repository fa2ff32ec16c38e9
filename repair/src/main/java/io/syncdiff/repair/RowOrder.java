package io.syncdiff.repair;

import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The order of statements in a file: by the bytes of the key, or of all columns where there is none. Shorter values
 * come first, which is the order of the index for the usual integer key.
 */
final class RowOrder implements Comparator<RowDifference> {
    private final int[] columns;

    RowOrder(RowLayout layout) {
        columns = layout.hasIdentity()
                ? layout.identity().stream().mapToInt(i -> i).toArray()
                : IntStream.range(0, layout.columns().size()).toArray();
    }

    /** The row as the target has it, or will have it if it is missing. */
    static Row onTarget(RowDifference difference) {
        return difference instanceof RowDifference.Changed changed ? changed.target() : difference.row();
    }

    @Override
    public int compare(RowDifference a, RowDifference b) {
        return compareRows(onTarget(a), onTarget(b));
    }

    int compareRows(Row a, Row b) {
        for (int column : columns) {
            int order = compareCells(a.cell(column), b.cell(column));
            if (order == 0) {
                order = a.state(column).compareTo(b.state(column));
            }
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static int compareCells(byte @Nullable [] a, byte @Nullable [] b) {
        return a != null && b != null && a.length != b.length ? a.length - b.length : Arrays.compareUnsigned(a, b);
    }
}
