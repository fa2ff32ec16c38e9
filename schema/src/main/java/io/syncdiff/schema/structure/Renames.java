package io.syncdiff.schema.structure;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What the schemas, tables and columns of one server are called on the target. */
final class Renames {
    private static final Pattern WORD = Pattern.compile("[\\w$\\P{ASCII}]+");

    private final Map<String, String> schemas = new HashMap<>();
    private final Map<TableName, Selected> tables = new HashMap<>();
    /** A word of each name that changes; the empty one for a name without any. */
    private final Set<String> changedWords = new HashSet<>();

    /** A table that is being compared. */
    record Selected(Table table, TableName onTarget, ColumnRules columns) {}

    /** The first word on a schema stands. */
    void addSchema(String name, String onTarget) {
        schemas.putIfAbsent(name, onTarget);
        note(name, onTarget);
    }

    void addTable(Table table, TableName onTarget, ColumnRules columns) {
        tables.put(table.name(), new Selected(table, onTarget, columns));
        addSchema(table.name().schema(), onTarget.schema());
        note(table.name().table(), schema(table.name().schema()).equals(onTarget.schema()) ? onTarget.table() : "");
        columns.renamed().forEach(this::note);
    }

    private void note(String name, String onTarget) {
        if (!name.equals(onTarget)) {
            changedWords.add(WORD.matcher(Identifier.fold(name))
                    .results()
                    .map(word -> word.group())
                    .findFirst()
                    .orElse(""));
        }
    }

    boolean hasSchema(String name) {
        return schemas.containsKey(name);
    }

    String schema(String name) {
        return schemas.getOrDefault(name, name);
    }

    Optional<Selected> selected(TableName name) {
        return Optional.ofNullable(tables.get(name));
    }

    /** A table, view or routine that is not selected keeps its name within its schema. */
    TableName onTarget(TableName name) {
        return selected(name)
                .map(Selected::onTarget)
                .orElseGet(() -> new TableName(schema(name.schema()), name.table()));
    }

    /** False only if the text surely holds no name that changes. */
    boolean mayChange(String sql) {
        return changedWords.contains("")
                || (!changedWords.isEmpty()
                        && WORD.matcher(Identifier.fold(sql))
                                .results()
                                .anyMatch(word -> changedWords.contains(word.group())));
    }
}
