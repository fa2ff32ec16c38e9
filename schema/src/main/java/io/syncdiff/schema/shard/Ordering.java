package io.syncdiff.schema.shard;

/** How one schema stands to another. A is less than B when B accepts whatever is written to A, and more. */
public sealed interface Ordering {
    /** Whether the second schema accepts whatever is written to the first. */
    default boolean atMost() {
        return this == Ordered.LESS || this == Ordered.EQUAL;
    }

    /** One of the two accepts whatever is written to the other. */
    enum Ordered implements Ordering {
        LESS,
        EQUAL,
        GREATER
    }

    /**
     * Each refuses something that the other accepts.
     *
     * @param column the column, or the index, at which this shows
     */
    record Incomparable(String column, String reason) implements Ordering {}
}
