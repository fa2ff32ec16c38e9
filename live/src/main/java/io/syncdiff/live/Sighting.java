package io.syncdiff.live;

import com.google.common.collect.Sets;
import io.syncdiff.core.check.ChunkSink;
import io.syncdiff.model.Key;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one read of some keys showed. A key that it does not name was equal. */
final class Sighting implements ChunkSink {
    private final Map<Key, Fingerprint> first = new HashMap<>();
    private final Set<Key> differing = new HashSet<>();
    /** Rows that moved, and one-sided rows that the engine would leave to the chunk that has their partner. */
    private final Set<Key> open = new HashSet<>();

    static Key key(Row row) {
        return row.key(row.layout().identity());
    }

    @Override
    public void suspected(@Nullable Row source, @Nullable Row target) {
        Row row = source == null ? target : source;
        if (row != null) {
            first.put(key(row), Fingerprint.of(source, target));
            if (source == null || target == null) {
                open.add(key(row));
            }
        }
    }

    @Override
    public void unsettled(Row row) {
        open.add(key(row));
    }

    @Override
    public void difference(long position, RowDifference difference) {
        Key key = key(difference.row());
        first.put(key, Fingerprint.of(difference));
        differing.add(key);
        // A target row whose key is spelt otherwise is accounted for under the source's spelling.
        if (difference instanceof RowDifference.Changed changed) {
            open.remove(key(changed.target()));
        }
    }

    /** Null if the row was equal. */
    @Nullable
    Fingerprint get(Key key) {
        return unequal().contains(key) ? first.getOrDefault(key, Fingerprint.MOVED) : null;
    }

    /** The rows that differed and held still. */
    Set<Key> differing() {
        return differing;
    }

    Set<Key> unequal() {
        return Sets.union(differing, open);
    }
}
