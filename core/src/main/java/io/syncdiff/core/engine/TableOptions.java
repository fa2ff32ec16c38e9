package io.syncdiff.core.engine;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The settings for one table. Columns go by their names on the target.
 *
 * @param origin names the rule that these came from, for messages. A column that a rule names must exist in at least
 *     one of the tables that it applies to.
 * @param sourceRange one SQL condition that has been checked to be no more than that; empty for all rows
 * @param splitColumns the columns to cut ranges on; empty to choose
 * @param chunkRows rows in a chunk; 0 to choose
 * @param renamedColumns target names by source name
 * @param tolerances absolute tolerances for FLOAT and DOUBLE columns
 */
public record TableOptions(
        String origin,
        String sourceRange,
        String targetRange,
        List<String> splitColumns,
        List<String> ignoredColumns,
        long chunkRows,
        Map<String, String> renamedColumns,
        Map<String, Double> tolerances)
        implements Serializable {
    public static final TableOptions NONE = new TableOptions("", "", "", List.of(), List.of(), 0, Map.of(), Map.of());

    public TableOptions {
        splitColumns = List.copyOf(splitColumns);
        ignoredColumns = List.copyOf(ignoredColumns);
        renamedColumns = Collections.unmodifiableMap(new TreeMap<>(renamedColumns));
        tolerances = Collections.unmodifiableMap(new TreeMap<>(tolerances));
    }
}
