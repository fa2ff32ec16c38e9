package io.syncdiff.splitter;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Gives pieces that follow each other without a gap from the start of a range to its end, whatever the statistics say.
 * It asks the servers only as pieces are asked for. Not thread-safe.
 */
public interface Splitter {

    /** The next piece, or empty after the one that reaches the end. The grain may change from call to call. */
    Optional<Piece> next(Grain grain);

    /** Gives each piece in turn to the action, asking for the grain before each. */
    default void forEach(Supplier<Grain> grain, Consumer<Piece> action) {
        for (Optional<Piece> piece = next(grain.get()); piece.isPresent(); piece = next(grain.get())) {
            action.accept(piece.get());
        }
    }

    /** The name that plans and reports give this way of splitting. */
    String name();
}
