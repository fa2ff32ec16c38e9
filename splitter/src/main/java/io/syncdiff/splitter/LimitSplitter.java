package io.syncdiff.splitter;

import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.mysql.KeyProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bounds found by stepping along the index: exact sizes, for a round trip each. */
final class LimitSplitter implements Splitter {
    private final Guide guide;
    private final KeyProbe probe;
    private final @Nullable Key end;
    private @Nullable Key position;
    private boolean done;

    LimitSplitter(Guide guide, KeyRange range) {
        this.guide = guide;
        this.probe = new KeyProbe(guide.relation());
        this.position = range.low();
        this.end = range.high();
    }

    @Override
    public Optional<Piece> next(Grain grain) {
        if (done) {
            return Optional.empty();
        }
        Key low = position;
        List<Key> cuts = new ArrayList<>();
        long steps = (grain.chunkRows() + grain.leafRows() - 1) / grain.leafRows();
        long stride = grain.chunkRows() / steps;
        while (cuts.size() < steps && !done) {
            Optional<Key> next = probe.step(new KeyRange(position, end), guide.own(stride) - 1)
                    .filter(key -> !key.equals(position));
            next.ifPresent(cuts::add);
            done = next.isEmpty();
            position = next.orElse(end);
        }
        if (!done) {
            cuts.remove(cuts.size() - 1);
        }
        return Optional.of(new Piece(new KeyRange(low, position), cuts, stride * (cuts.size() + 1)));
    }

    @Override
    public String name() {
        return "limit";
    }
}
