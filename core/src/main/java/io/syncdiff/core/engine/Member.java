package io.syncdiff.core.engine;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.Location;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableStats;
import io.syncdiff.mysql.Instance;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One table of a pair as its catalog has it: the target, the source or a shard.
 *
 * @param renamed this table's column names by their folded names on the target, where the two differ
 * @param constants what the target's origin columns hold for this table's rows, by folded name
 */
record Member(
        Instance instance,
        Table table,
        TableStats stats,
        String range,
        Map<String, String> renamed,
        Map<String, String> constants) {

    Location location() {
        return new Location(instance.name(), table.name());
    }

    /** This table's column for a column of the target. */
    Optional<Column> column(String targetName) {
        if (renamed.isEmpty()) {
            return table.column(targetName);
        }
        String own = renamed.get(Identifier.fold(targetName));
        // A shard may not have had the rename yet.
        if (own != null && table.column(own).isPresent()) {
            return table.column(own);
        }
        return renamed.values().stream().anyMatch(targetName::equalsIgnoreCase) && own == null
                ? Optional.empty()
                : table.column(targetName);
    }

    /** The indexes that can be scanned in order. */
    List<Index> trees() {
        return table.indexes().stream()
                .filter(index -> index.visible() && index.method().equals("BTREE"))
                .toList();
    }

    /** Whether no two rows can share this index's values. */
    boolean identifies(Index index) {
        for (Index.Part part : index.parts()) {
            if (part.column() == null
                    || table.column(part.column()).map(Column::nullable).orElse(true)) {
                return false;
            }
        }
        return index.unique();
    }
}
