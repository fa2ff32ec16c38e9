package io.syncdiff.core.check;

import io.syncdiff.model.Key;
import io.syncdiff.splitter.Piece;
import java.io.Serializable;
import java.util.List;

/** One unit of work on one table. It can be sent to any process that has planned the same table. */
public sealed interface Chunk extends Serializable {

    /** A range of all sides. */
    record Range(Piece piece) implements Chunk {}

    /**
     * A range of one relation alone, for a table whose sides are compared by their totals.
     *
     * @param origin the relation's position in the plan
     */
    record Total(int origin, Piece piece) implements Chunk {}

    /** The search of a whole table for the rows that made its totals differ. */
    record Search() implements Chunk {}

    /** The rows with these identities. */
    record Keys(List<Key> keys) implements Chunk {
        public Keys {
            keys = List.copyOf(keys);
        }
    }
}
