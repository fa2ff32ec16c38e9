package io.syncdiff.schema.structure;

import io.syncdiff.model.Finding;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Instance;
import io.syncdiff.schema.shard.ShardVersions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Compares the definitions on the sources with those on the target. */
public final class StructureCheck {
    private StructureCheck() {}

    /**
     * Compares everything, with a handful of statements on each server. Triggers count only if their table is among
     * the matches.
     *
     * @throws io.syncdiff.model.DiffException if a catalog cannot be read
     */
    public static Findings run(Instance target, List<TableMatch> tables, List<SchemaMatch> schemas) {
        Catalogs catalogs = Catalogs.read(target, tables, schemas);
        Map<TableName, List<Finding>> byTable = new HashMap<>();
        for (TableMatch match : tables) {
            byTable.put(match.name(), new TableComparison(catalogs, match).findings());
        }
        return new Findings(byTable, ObjectComparison.findings(catalogs, schemas));
    }

    /** Sorts each table's sources into schema versions, under the target's names and without ignored columns. */
    public static List<ShardVersions> versions(Instance target, List<TableMatch> tables, Predicate<Finding> accepted) {
        Catalogs catalogs = Catalogs.read(target, tables, List.of());
        return tables.stream()
                .filter(match -> !match.sources().isEmpty())
                .map(match -> new TableComparison(catalogs, match).versions(accepted))
                .toList();
    }

    /** Finds only the table or the columns that one side lacks. It asks the servers nothing, and so has no remedies. */
    public static List<Finding> presence(TableMatch table) {
        return Presence.findings(table, (kind, column) -> null);
    }
}
