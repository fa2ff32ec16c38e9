package io.syncdiff.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a short value, which the other side's value has or lacks. */
record Span(String text, boolean changed) {
    /** Fewer shared characters than this between two changes are a coincidence. */
    private static final int MIN_SHARED = 2;

    /** The value in pieces, with the characters marked that are not in a longest subsequence shared with the other. */
    static List<Span> of(String value, @Nullable String other) {
        if (other == null) {
            return List.of(new Span(value, true));
        }
        int[] mine = value.codePoints().toArray();
        boolean[] changed = changed(mine, other.codePoints().toArray());
        List<Span> spans = new ArrayList<>();
        for (int from = 0, to = 0; from < mine.length; from = to) {
            while (to < mine.length && changed[to] == changed[from]) {
                to++;
            }
            String text = new String(mine, from, to - from);
            boolean marked = changed[from] || (from > 0 && to < mine.length && to - from < MIN_SHARED);
            int last = spans.size() - 1;
            if (last >= 0 && spans.get(last).changed == marked) {
                spans.set(last, new Span(spans.get(last).text + text, marked));
            } else {
                spans.add(new Span(text, marked));
            }
        }
        return spans;
    }

    private static boolean[] changed(int[] mine, int[] other) {
        boolean[] changed = new boolean[mine.length];
        if (mine.length == other.length) {
            // Dates and numbers change in place; sliding them along each other would mark the wrong digits.
            for (int i = 0; i < mine.length; i++) {
                changed[i] = mine[i] != other[i];
            }
            return changed;
        }
        int[][] shared = new int[mine.length + 1][other.length + 1];
        for (int i = mine.length - 1; i >= 0; i--) {
            for (int j = other.length - 1; j >= 0; j--) {
                shared[i][j] =
                        mine[i] == other[j] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
            }
        }
        Arrays.fill(changed, true);
        for (int i = 0, j = 0; i < mine.length && j < other.length; ) {
            if (mine[i] == other[j]) {
                changed[i++] = false;
                j++;
            } else if (shared[i + 1][j] >= shared[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
        return changed;
    }
}
