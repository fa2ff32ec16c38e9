package io.syncdiff.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows with {@code low < key <= high} in the servers' order, where NULL comes first. A null bound is an open end. A
 * bound with fewer columns than the key stands after every row that starts with it.
 */
public record KeyRange(@Nullable Key low, @Nullable Key high) implements Serializable {
    /** Every row. */
    public static final KeyRange ALL = new KeyRange(null, null);

    /**
     * The ranges between the given bounds, which lie inside this range in ascending order.
     *
     * @hidden
     */
    public List<KeyRange> cutAt(List<Key> cuts) {
        List<KeyRange> pieces = new ArrayList<>(cuts.size() + 1);
        Key from = low;
        for (Key cut : cuts) {
            pieces.add(new KeyRange(from, cut));
            from = cut;
        }
        pieces.add(new KeyRange(from, high));
        return pieces;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof KeyRange other && Objects.equals(low, other.low) && Objects.equals(high, other.high);
    }

    @Override
    public int hashCode() {
        return Objects.hash(low, high);
    }
}
