package io.syncdiff.schema.shard;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * One DDL statement on a shard.
 *
 * @param statement the statement, which the coordinator hands back and never reads
 * @param before the shard's schema before it
 * @param after the shard's schema after it
 */
public record SchemaChange(String statement, TableSchema before, TableSchema after) {

    /** Whether these schemas have all gone through this change. */
    boolean isReflectedBy(Collection<TableSchema> all) {
        Set<TableSchema> schemas = new LinkedHashSet<>(all);
        return TableSchema.join(schemas) instanceof Join.Joined joined
                && joined.schema().compare(before) instanceof Ordering.Incomparable
                && schemas.stream().allMatch(this::isReflectedBy);
    }

    private boolean isReflectedBy(TableSchema schema) {
        return before.join(schema) instanceof Join.Joined joined
                ? after.compare(joined.schema()).atMost()
                : schema.join(after) instanceof Join.Joined;
    }
}
