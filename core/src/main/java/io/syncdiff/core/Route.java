package io.syncdiff.core;

import static io.syncdiff.core.config.ConfigException.require;

import io.syncdiff.core.pairing.NamePattern;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Identifier;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Says where source tables are on the target. Tables that are routed to one target table are merged as its shards.
 *
 * <pre>{@code
 * Route.schemas("shop_old", "shop")
 * Route.tables("shop_*", "orders_*", "shop", "orders").originTable("orders_(.*)", "c_table")
 * }</pre>
 *
 * <p>A pattern may hold {@code *}, {@code ?}, {@code [a-z]} and {@code [!a-z]}, or be {@code ~} and an RE2 expression. A
 * route with a table pattern beats one without; two routes that match at the deciding level are an error. Immutable: each
 * setting returns a changed copy, and a wrong one throws a {@link DiffException} with the code {@code CONFIG}.
 *
 * @param name for messages; may be empty
 * @param tablePattern empty for a route of whole schemas
 * @param targetTable empty to keep each table's name
 */
public record Route(
        String name,
        String schemaPattern,
        String tablePattern,
        String targetSchema,
        String targetTable,
        boolean caseSensitive,
        List<OriginColumn> originColumns)
        implements Serializable {

    @Override
    public int hashCode() {
        return Objects.hash(name, schemaPattern, tablePattern);
    }

    public Route {
        require(!schemaPattern.isEmpty(), "A route needs a schema pattern.");
        require(!targetSchema.isEmpty(), "A route needs a target schema.");
        NamePattern.ofRoute(schemaPattern, caseSensitive);
        NamePattern.ofRoute(tablePattern, caseSensitive);
        originColumns = List.copyOf(originColumns);
        require(
                originColumns.stream()
                                .map(origin -> Identifier.fold(origin.column()))
                                .distinct()
                                .count()
                        == originColumns.size(),
                "A route names one origin column twice. Give each its own column.");
    }

    /** Routes every table of the matching schemas to its namesake in the target schema. */
    public static Route schemas(String schemaPattern, String targetSchema) {
        return tables(schemaPattern, "", targetSchema, "");
    }

    /** Routes the matching tables to one table. */
    public static Route tables(String schemaPattern, String tablePattern, String targetSchema, String targetTable) {
        return new Route("", schemaPattern, tablePattern, targetSchema, targetTable, false, List.of());
    }

    /** The name in messages. Default: the patterns. */
    public Route name(String other) {
        return new Route(other, schemaPattern, tablePattern, targetSchema, targetTable, caseSensitive, originColumns);
    }

    /** Whether the patterns tell letter cases apart. Default: false. */
    public Route caseSensitive(boolean exact) {
        return new Route(name, schemaPattern, tablePattern, targetSchema, targetTable, exact, originColumns);
    }

    /** Says that a target column holds what the expression's groups capture from the source table's name. */
    public Route originTable(String regex, String targetColumn) {
        return origin(new OriginColumn(Origin.TABLE, regex, targetColumn));
    }

    /** Says that a target column holds what the expression's groups capture from the source schema's name. */
    public Route originSchema(String regex, String targetColumn) {
        return origin(new OriginColumn(Origin.SCHEMA, regex, targetColumn));
    }

    /** Says that a target column holds what the expression's groups capture from the {@link Database#name()}. */
    public Route originSource(String regex, String targetColumn) {
        return origin(new OriginColumn(Origin.SOURCE, regex, targetColumn));
    }

    private Route origin(OriginColumn column) {
        List<OriginColumn> all =
                Stream.concat(originColumns.stream(), Stream.of(column)).toList();
        return new Route(name, schemaPattern, tablePattern, targetSchema, targetTable, caseSensitive, all);
    }

    /**
     * The route as messages name it.
     *
     * @hidden
     */
    public String label() {
        return name.isEmpty() ? schemaPattern + (tablePattern.isEmpty() ? "" : "." + tablePattern) : name;
    }

    /** The name that an origin column is taken from. */
    public enum Origin {
        /** The source table's. */
        TABLE,
        /** The source schema's. */
        SCHEMA,
        /** The source database's; see {@link Database#name(String)}. */
        SOURCE
    }

    /** A column that only the target has. As in DM, it holds all groups of the expression's first match, joined. */
    public record OriginColumn(Origin origin, String regex, String column) implements Serializable {
        public OriginColumn {
            require(!column.isEmpty(), "An origin column needs the name of a target column.");
            require(
                    NamePattern.compile(regex, true).groupCount() > 0,
                    "\"" + regex + "\" captures nothing. Put the part that the column holds in parentheses.");
        }
    }
}
