package io.syncdiff.core.pairing;

import io.syncdiff.core.Database;
import io.syncdiff.core.Route;
import io.syncdiff.core.config.ConfigException;
import io.syncdiff.core.config.Nearest;
import io.syncdiff.model.TableName;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What follows from the schemas and tables that URLs name. A side that names none takes the other's.
 *
 * @param schema the target's, or empty
 * @param table the target's, or empty
 */
record Implied(String schema, String table) {

    static Implied of(List<Database> sources, Database target) {
        return new Implied(first(sources, target, Database::schema), first(sources, target, Database::table));
    }

    private static String first(List<Database> sources, Database target, Function<Database, String> name) {
        return Stream.concat(Stream.of(target), sources.stream())
                .map(name)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The filter for settings that have none. */
    FilterRule filter() {
        ConfigException.require(!schema.isEmpty(), Selection.NOTHING_CHOSEN);
        return FilterRule.selecting(schema, table);
    }

    /** Without this, a misspelt source would look like an empty one, and a misspelt shard would go unnoticed. */
    static void requireVisible(Database source, List<TableName> tables) {
        boolean whole = source.table().isEmpty();
        String name = whole ? source.schema() : source.schema() + "." + source.table();
        Set<String> visible = tables.stream()
                .map(table -> whole ? table.schema() : table.toString())
                .collect(Collectors.toCollection(TreeSet::new));
        if (!visible.contains(name)) {
            throw new ConfigException("The account sees no table " + (whole ? "in " : "") + name + " on " + source + "."
                    + Nearest.hint(name, visible) + " Correct the name, or grant SELECT on it.");
        }
    }

    /** The route for a source that has none of its own. */
    List<Route> routes(Database source) {
        String from = source.schema();
        if (from.isEmpty()
                || (from.equals(schema)
                        && (source.table().isEmpty() || source.table().equals(table)))) {
            return List.of();
        }
        String name = source.table().isEmpty() ? from : new TableName(from, source.table()).toString();
        return List.of(Route.tables(
                        NamePattern.escapeForRoute(from),
                        NamePattern.escapeForRoute(source.table()),
                        schema,
                        source.table().isEmpty() ? "" : table)
                .caseSensitive(true)
                .name(name));
    }
}
