package io.syncdiff.schema.structure;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.structure.Check;
import io.syncdiff.mysql.structure.ForeignKey;
import io.syncdiff.schema.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table as it is compared: under the target's names, without ignored columns and all that rests on them, and without
 * origin columns, even inside keys.
 *
 * @param columns in order, by their folded names
 * @param unseenDefaults folded names of columns whose default shows a {@code ?} that may stand for something else
 */
record Definition(
        CatalogTable catalog,
        Map<String, Column> columns,
        List<Index> indexes,
        List<ForeignKey> foreignKeys,
        List<Check> checks,
        Set<String> unseenDefaults) {

    @Nullable
    Column column(String name) {
        return columns.get(Identifier.fold(name));
    }

    /** Whether it has that column, and with AUTO_INCREMENT. */
    boolean counts(String name) {
        Column column = column(name);
        return column != null && column.has(Column.Trait.AUTO_INCREMENT);
    }

    /** Whether the check says only that a JSON column holds JSON. */
    boolean isJsonCheck(Check check) {
        return columns.values().stream()
                .anyMatch(column ->
                        Types.of(column).family() == TypeFamily.JSON && Projection.validatesJson(check, column.name()));
    }
}
