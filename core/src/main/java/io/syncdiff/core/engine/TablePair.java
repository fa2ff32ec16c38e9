package io.syncdiff.core.engine;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A target table and the source tables that should add up to it.
 *
 * @param onTarget false if the target has no such table
 * @param sources empty if no source has it
 */
public record TablePair(TableName target, boolean onTarget, List<Source> sources, TableOptions options) {

    public TablePair {
        sources = List.copyOf(sources);
    }

    /**
     * One source table.
     *
     * @param originColumns target columns that name a row's origin, and the text that they hold for this table's rows
     */
    public record Source(Location location, Map<String, String> originColumns) {
        public Source {
            originColumns = Collections.unmodifiableMap(new TreeMap<>(originColumns));
        }
    }
}
