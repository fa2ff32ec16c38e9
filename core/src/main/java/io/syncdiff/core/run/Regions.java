package io.syncdiff.core.run;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Region;
import io.syncdiff.mysql.ScanKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's key space as at most a few hundred stretches, joined as more chunks come. */
final class Regions {
    private static final int MOST = 256;
    private static final int LONGEST_BOUND = 120;

    private final List<Region> regions = new ArrayList<>();
    /** Chunks in each stretch, and in the last one so far. */
    private long span = 1;

    private long inLast;

    Regions(List<Region> earlier) {
        regions.addAll(earlier);
    }

    /**
     * Adds a chunk.
     *
     * @param follows whether it starts where the last one ended; if not, it stays a stretch of its own
     */
    void add(KeyRange range, @Nullable ScanKey key, Counts counts, boolean complete, boolean follows) {
        Key high = range.high();
        Region region = new Region(
                range,
                high == null || key == null ? "" : Ascii.truncate(key.show(high), LONGEST_BOUND, "..."),
                counts,
                complete);
        if (inLast > 0 && inLast < span) {
            regions.set(regions.size() - 1, join(Iterables.getLast(regions), region));
            inLast++;
            return;
        }
        if (follows && regions.size() == MOST) {
            List<Region> pairs = Lists.partition(regions, 2).stream()
                    .map(pair -> join(pair.get(0), pair.get(1)))
                    .toList();
            regions.clear();
            regions.addAll(pairs);
            span *= 2;
        }
        regions.add(region);
        inLast = 1;
    }

    List<Region> list() {
        return List.copyOf(regions);
    }

    private static Region join(Region first, Region second) {
        return new Region(
                new KeyRange(first.range().low(), second.range().high()),
                second.upTo(),
                first.counts().plus(second.counts()),
                first.complete() && second.complete());
    }
}
