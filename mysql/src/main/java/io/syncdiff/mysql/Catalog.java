package io.syncdiff.mysql;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableStats;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads table definitions and statistics from {@code information_schema}, in a few statements for any number of tables. */
public final class Catalog {
    private static final Set<String> SYSTEM_SCHEMAS = Set.of(
            "mysql",
            "sys",
            "dm_heartbeat",
            "information_schema",
            "performance_schema",
            "metrics_schema",
            "inspection_schema");
    private static final String BASE_TABLE = "TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED')";
    /** Up to this many table names are listed in a statement; past it, their schemas are read whole. */
    private static final int LISTED_NAMES = 200;

    private final Map<TableName, Table> tables = new HashMap<>();
    private final Map<TableName, TableStats> stats = new HashMap<>();

    private Catalog() {}

    /** The base tables that the account can see, outside the system schemas, in name order. */
    public static List<TableName> list(Instance instance) {
        return list(instance, List.of(SchemaPrefix.ANY));
    }

    /** The same for at least these schemas. */
    public static List<TableName> list(Instance instance, List<SchemaPrefix> schemas) {
        String sql = "SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES WHERE " + BASE_TABLE
                + " AND TABLE_SCHEMA NOT IN " + Literals.list(SYSTEM_SCHEMAS) + " AND "
                + SchemaPrefix.condition(schemas);
        return instance.query(sql).stream()
                .map(Catalog::name)
                .filter(name -> !SYSTEM_SCHEMAS.contains(Identifier.fold(name.schema())))
                .sorted()
                .toList();
    }

    /** Reads those of the named tables that exist. */
    public static Catalog read(Instance instance, Collection<TableName> names) {
        return read(instance, names, new Definitions());
    }

    /** The same, sharing what other readings have parsed. */
    public static Catalog read(Instance instance, Collection<TableName> names, Definitions definitions) {
        Catalog catalog = new Catalog();
        if (names.isEmpty()) {
            return catalog;
        }
        Set<TableName> wanted = Set.copyOf(names);
        String where = " WHERE " + filter("TABLE_SCHEMA", wanted);
        boolean maria = instance.product() == Product.MARIADB;
        boolean tidb = instance.product() == Product.TIDB;
        // Two TiDB clusters can agree in their identity and, under replication, in the second that made a table.
        String created = tidb ? "CONCAT_WS(' ', CREATE_TIME, TIDB_TABLE_ID)" : "CREATE_TIME";
        List<String> statements = new ArrayList<>(List.of(
                "SELECT TABLE_SCHEMA, TABLE_NAME, ENGINE, TABLE_COLLATION, CREATE_OPTIONS, TABLE_ROWS, DATA_LENGTH,"
                        + " AUTO_INCREMENT, UPDATE_TIME, " + created + " FROM information_schema.TABLES" + where
                        + " AND "
                        + BASE_TABLE,
                ColumnRows.SELECT + where,
                IndexRows.select(instance.facts()) + where));
        if (maria) {
            statements.add(
                    "SELECT CONSTRAINT_SCHEMA, TABLE_NAME, CHECK_CLAUSE FROM information_schema.CHECK_CONSTRAINTS WHERE "
                            + filter("CONSTRAINT_SCHEMA", wanted));
        } else if (tidb) {
            statements.add(IndexRows.SELECT_TIDB + where);
        }
        List<Map<TableName, List<TextRow>>> parts = instance.connections()
                .inParallel(
                        statements, sql -> instance.query(sql).stream().collect(Collectors.groupingBy(Catalog::name)));
        for (TableName name : wanted) {
            List<TextRow> columns = parts.get(1).getOrDefault(name, List.of());
            for (TextRow row :
                    columns.isEmpty() ? List.<TextRow>of() : parts.get(0).getOrDefault(name, List.of())) {
                Definitions.Parsed parsed = definitions.of(
                        instance.facts(),
                        columns,
                        parts.get(2).getOrDefault(name, List.of()),
                        maria || tidb ? parts.get(3).getOrDefault(name, List.of()) : List.of());
                catalog.tables.put(
                        name,
                        new Table(
                                name,
                                parsed.columns(),
                                parsed.indexes(),
                                row.get(2),
                                row.nullable(3),
                                row.get(4).contains("partitioned")));
                catalog.stats.put(
                        name,
                        new TableStats(
                                row.number(5),
                                row.number(6),
                                row.nullable(7) == null ? null : new BigInteger(row.get(7)),
                                row.get(7) + "/" + row.get(8) + "/" + row.get(9)));
            }
        }
        return catalog;
    }

    /**
     * A condition on an {@code information_schema} table that selects at least these tables. It may select more, since
     * the catalog compares names in any letter case.
     */
    public static String filter(String schemaColumn, Collection<TableName> names) {
        Set<String> schemas = names.stream().map(TableName::schema).collect(Collectors.toCollection(TreeSet::new));
        Set<String> tables = names.stream()
                .map(TableName::table)
                .distinct()
                .limit(LISTED_NAMES + 1)
                .collect(Collectors.toCollection(TreeSet::new));
        return schemaColumn
                + Literals.oneOf(schemas)
                + (tables.size() > LISTED_NAMES ? "" : " AND TABLE_NAME" + Literals.oneOf(tables));
    }

    /** Empty if the table does not exist or the account cannot see it. */
    public Optional<Table> table(TableName name) {
        return Optional.ofNullable(tables.get(name));
    }

    /** Statistics of a table that {@link #table} has. */
    public TableStats stats(TableName name) {
        return requireNonNull(stats.get(name), name::toString);
    }

    private static TableName name(TextRow row) {
        return new TableName(row.get(0), row.get(1));
    }
}
