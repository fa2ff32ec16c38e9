package io.syncdiff.schema.structure;

import io.syncdiff.model.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A target table and the source tables that should add up to it.
 *
 * @param target null if the target has no such table
 * @param sources empty if no source has it
 */
public record TableMatch(
        TableName name, @Nullable CatalogTable target, List<CatalogTable> sources, ColumnRules columns) {
    public TableMatch {
        sources = List.copyOf(sources);
    }
}
