package io.syncdiff.core.run;

import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.model.Finding;
import io.syncdiff.model.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The findings about the selected tables' and schemas' definitions. */
record Structure(Map<TableName, List<Finding>> byTable, List<Finding> others) {

    static Structure compare(Comparison comparison) {
        Map<TableName, List<Finding>> byTable = new HashMap<>();
        for (SelectedTable table : comparison.tables()) {
            if (table.isOneSided() && !comparison.setup().options().skipOneSided()) {
                boolean extra = table.pair().onTarget();
                byTable.put(
                        table.name(),
                        List.of(Finding.of(
                                extra ? Finding.Kind.EXTRA_TABLE : Finding.Kind.MISSING_TABLE,
                                table.name(),
                                "",
                                extra ? "only the target has this table" : "the target lacks this table",
                                null)));
            }
        }
        return new Structure(byTable, List.of());
    }

    boolean differs() {
        return Stream.concat(byTable.values().stream().flatMap(List::stream), others.stream())
                .anyMatch(Finding::isDifference);
    }

    List<Finding> of(TableName table) {
        return byTable.getOrDefault(table, List.of());
    }
}
