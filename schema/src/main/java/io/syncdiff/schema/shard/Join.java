package io.syncdiff.schema.shard;

import java.util.Optional;

/** The least schema that accepts whatever is written to any of several, or why there is none. */
public sealed interface Join {
    /** The joined schema; empty after a clash. */
    default Optional<TableSchema> toOptional() {
        return this instanceof Joined joined ? Optional.of(joined.schema()) : Optional.empty();
    }

    /** The schemas join. */
    record Joined(TableSchema schema) implements Join {}

    /** No one definition of that column serves all the schemas. */
    record Clash(String column, String reason) implements Join {}
}
