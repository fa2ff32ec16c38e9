package io.syncdiff.splitter;

import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A range, with bounds inside it at which it can be cut further without asking a server again.
 *
 * @param cuts rising, and about evenly spaced
 * @param rows an estimate
 */
public record Piece(KeyRange range, List<Key> cuts, long rows) implements Serializable {

    public Piece {
        cuts = List.copyOf(cuts);
    }

    /** This range as pieces of about so many rows, as far as its cuts allow. */
    public List<Piece> divide(long rowsEach) {
        int spans = cuts.size() + 1;
        int count = (int) Math.max(1, Math.min(spans, Math.round((double) rows / Math.max(rowsEach, 1))));
        List<Piece> pieces = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int from = (int) ((long) spans * i / count);
            int to = (int) ((long) spans * (i + 1) / count);
            KeyRange part = new KeyRange(
                    from == 0 ? range.low() : cuts.get(from - 1), to == spans ? range.high() : cuts.get(to - 1));
            pieces.add(new Piece(part, cuts.subList(from, to - 1), rows * (to - from) / spans));
        }
        return pieces;
    }
}
