package io.syncdiff.splitter;

import java.util.Optional;

/**
 * Gives pieces that follow each other without a gap from the start of a range to its end, whatever the statistics say.
 * It asks the servers only as pieces are asked for. Not thread-safe.
 */
public interface Splitter {

    /** The next piece, or empty after the one that reaches the end. The grain may change from call to call. */
    Optional<Piece> next(Grain grain);

    /** The name that plans and reports give this way of splitting. */
    String name();
}
