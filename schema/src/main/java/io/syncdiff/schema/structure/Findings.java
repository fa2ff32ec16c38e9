package io.syncdiff.schema.structure;

import io.syncdiff.model.Finding;
import io.syncdiff.model.TableName;
import java.util.List;
import java.util.Map;

/**
 * The outcome of a comparison of structure.
 *
 * @param others the findings about views, triggers, routines and events
 */
public record Findings(Map<TableName, List<Finding>> byTable, List<Finding> others) {

    /** The findings about a target table. */
    public List<Finding> of(TableName table) {
        return byTable.getOrDefault(table, List.of());
    }
}
