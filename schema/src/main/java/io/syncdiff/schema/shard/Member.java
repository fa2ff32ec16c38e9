package io.syncdiff.schema.shard;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One shard in a {@link ShardGroup}.
 *
 * @param current null until it is known
 * @param saved the schema in the shard's checkpoint, from which it would start again; null until it is known
 */
record Member(
        @Nullable TableSchema current,
        @Nullable TableSchema saved,
        @Nullable Pending pending,
        Set<String> dropped) {
    static final Member UNKNOWN = new Member(null, null, null, Set.of());

    /** A change that waits for the other shards, or contradicts them. */
    record Pending(SchemaChange change, @Nullable String conflict, CompletableFuture<Void> released) {}

    /** On that schema, with nothing pending. */
    Member at(TableSchema schema) {
        return new Member(schema, saved == null ? schema : saved, null, dropped);
    }

    Member savedAt(TableSchema schema) {
        return new Member(current, schema, pending, dropped);
    }

    Member with(Pending change) {
        return new Member(current, saved, change, dropped);
    }

    Member withDropped(Set<String> columns) {
        return new Member(current, saved, pending, Set.copyOf(columns));
    }

    Member dropping(SchemaChange change) {
        return withDropped(Sets.union(
                dropped,
                Sets.difference(
                        change.before().columns().keySet(),
                        change.after().columns().keySet())));
    }

    @Nullable
    TableSchema newest() {
        return pending == null ? current : pending.change().after();
    }

    /** Whether the shard has the column, would have it after a restart, or is not known. */
    boolean mayHave(String column) {
        return current == null
                || saved == null
                || current.columns().containsKey(column)
                || saved.columns().containsKey(column);
    }
}
