package io.syncdiff.splitter;

import com.google.common.collect.Iterables;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.mysql.KeyProbe;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Bounds from a random sample of the keys. Along an index the sample is drawn as it is needed, and each statement gives
 * the cuts of many pieces. Without one, a single scan samples the whole range.
 */
final class RandomSplitter implements Splitter {
    private static final int MOST_SAMPLES = 4096;
    private static final int MOST_ROWS_WALKED = 1 << 20;
    /** A piece is several gaps between samples, so that its size varies less than theirs. */
    private static final int FEWEST_GAPS = 8;

    private final Guide guide;
    private final KeyProbe probe;
    private final @Nullable Key end;
    private final Deque<Key> samples = new ArrayDeque<>();
    private @Nullable Key position;
    private @Nullable Key sampledTo;
    private boolean sampledAll;
    private boolean done;
    private long gap = 1;
    private int limit;

    RandomSplitter(Guide guide, KeyRange range) {
        this.guide = guide;
        this.probe = new KeyProbe(guide.relation());
        this.position = range.low();
        this.sampledTo = range.low();
        this.end = range.high();
    }

    @Override
    public Optional<Piece> next(Grain grain) {
        if (done) {
            return Optional.empty();
        }
        List<Key> cuts = new ArrayList<>();
        long rows = 0;
        while (rows < guide.own(grain.chunkRows()) && !done) {
            if (samples.isEmpty() && !sampledAll) {
                sample(grain);
            }
            Key key = samples.poll();
            done = key == null;
            rows += gap;
            // A key that repeats would only make an empty range.
            if (key != null
                    && !key.equals(end)
                    && (cuts.isEmpty() ? !key.equals(position) : !key.equals(Iterables.getLast(cuts)))) {
                cuts.add(key);
            } else if (cuts.isEmpty() && !done) {
                rows = 0;
            }
        }
        Key low = position;
        position = done ? end : cuts.remove(cuts.size() - 1);
        return Optional.of(new Piece(new KeyRange(low, position), cuts, Math.round(rows * guide.weight())));
    }

    @Override
    public String name() {
        return "random";
    }

    private void sample(Grain grain) {
        gap = guide.own(Math.min(grain.cutRows(), grain.chunkRows() / FEWEST_GAPS));
        if (guide.key().isWalkable()) {
            // The first statements are short, since nothing can be checked until they end.
            long wanted = Math.max(2L * limit, 2 * guide.own(grain.chunkRows()) / gap);
            limit = (int) Math.max(1, Math.min(wanted, Math.min(MOST_SAMPLES, MOST_ROWS_WALKED / gap)));
        } else {
            gap = Math.max(gap, 2 * guide.rows() / MOST_SAMPLES);
            limit = MOST_SAMPLES;
        }
        List<Key> drawn = probe.sample(new KeyRange(sampledTo, end), 1.0 / gap, limit);
        samples.addAll(drawn);
        sampledAll = drawn.size() < limit || Iterables.getLast(drawn).equals(sampledTo);
        sampledTo = samples.peekLast();
    }
}
