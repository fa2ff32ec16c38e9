package io.syncdiff.mysql.structure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.CatalogExpressions;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.Literals;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.TextRow;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The foreign keys and checks of many tables, read in a few statements. */
public final class Constraints {
    private static final String RULE = "(CASCADE|SET NULL|SET DEFAULT|NO ACTION|RESTRICT)";
    private static final Pattern RULES =
            Pattern.compile("\\)(?: ON DELETE " + RULE + ")?(?: ON UPDATE " + RULE + ")?(?: /\\*.*\\*/)?,?(?:\n|$)");

    private final Instance instance;
    private final Set<TableName> tables;
    private final ListMultimap<TableName, ForeignKey> foreignKeys = ArrayListMultimap.create();
    private final ListMultimap<TableName, Check> checks = ArrayListMultimap.create();

    private Constraints(Instance instance, Set<TableName> tables) {
        this.instance = instance;
        this.tables = tables;
    }

    /** Reads those of the named tables. */
    public static Constraints read(Instance instance, Set<TableName> tables) {
        Constraints constraints = new Constraints(instance, tables);
        if (!tables.isEmpty()) {
            constraints.readForeignKeys();
            constraints.readChecks();
        }
        return constraints;
    }

    /** In name order. */
    public List<ForeignKey> foreignKeys(TableName table) {
        return List.copyOf(foreignKeys.get(table));
    }

    /** In name order. */
    public List<Check> checks(TableName table) {
        return checks.get(table).stream()
                .sorted(Comparator.comparing(Check::name))
                .toList();
    }

    /** Rows that start with a selected table's schema and name. */
    private List<TextRow> rows(String schemaColumn, String columns, String from, String condition) {
        return instance
                .query("SELECT %s, TABLE_NAME, CONSTRAINT_NAME, %s FROM information_schema.%s WHERE %s%s"
                        .formatted(schemaColumn, columns, from, Catalog.filter(schemaColumn, tables), condition))
                .stream()
                .filter(row -> tables.contains(table(row)))
                .toList();
    }

    private static TableName table(TextRow row) {
        return new TableName(row.get(0), row.get(1));
    }

    private static List<String> constraint(TextRow row) {
        return List.of(row.get(0), row.get(1), row.get(2));
    }

    private void readForeignKeys() {
        List<TextRow> parts = rows(
                "TABLE_SCHEMA",
                "ORDINAL_POSITION, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME",
                "KEY_COLUMN_USAGE",
                " AND REFERENCED_TABLE_NAME IS NOT NULL");
        if (parts.isEmpty()) {
            return;
        }
        Map<List<String>, List<String>> rules = new HashMap<>();
        rows("CONSTRAINT_SCHEMA", "DELETE_RULE, UPDATE_RULE", "REFERENTIAL_CONSTRAINTS", "")
                .forEach(row -> rules.put(constraint(row), List.of(row.get(3), row.get(4))));
        Map<TableName, String> statements = new HashMap<>();
        parts.stream()
                .sorted(Comparator.comparingLong(row -> row.number(3)))
                .collect(groupingBy(row -> String.join("\0", constraint(row)), TreeMap::new, toList()))
                .values()
                .forEach(key -> {
                    TextRow first = key.get(0);
                    List<String> rule = rules.get(constraint(first));
                    if (rule == null) {
                        // MySQL 5.7 and MariaDB list no rules to an account that may only read, but do print them.
                        rule = printedRules(statements.computeIfAbsent(table(first), this::createTable), first.get(2));
                    }
                    foreignKeys.put(
                            table(first),
                            new ForeignKey(
                                    first.get(2),
                                    key.stream().map(row -> row.get(4)).toList(),
                                    new TableName(first.get(5), first.get(6)),
                                    key.stream().map(row -> row.get(7)).toList(),
                                    rule.get(0),
                                    rule.get(1)));
                });
    }

    private String createTable(TableName table) {
        return instance.query("SHOW CREATE TABLE " + table.quoted()).get(0).get(1);
    }

    private static List<String> printedRules(String createTable, String name) {
        Matcher start = Pattern.compile("\n  CONSTRAINT (%s|%s) FOREIGN KEY"
                        .formatted(Pattern.quote(Identifier.quote(name)), Pattern.quote(name)))
                .matcher(createTable);
        Matcher rules = RULES.matcher(createTable);
        if (!start.find() || !rules.find(start.end())) {
            throw new DiffException(
                    DiffException.Code.SERVER,
                    "Foreign key %s changed while it was read. Run again.".formatted(Printable.of(name)));
        }
        return List.of(Objects.toString(rules.group(1), "RESTRICT"), Objects.toString(rules.group(2), "RESTRICT"));
    }

    private void readChecks() {
        if (instance.product() == Product.MARIADB) {
            readChecksWithTheirTables("CHECK_CONSTRAINTS");
        } else if (instance.product() == Product.TIDB) {
            if (!instance.query("SHOW TABLES FROM information_schema LIKE 'TIDB_CHECK_CONSTRAINTS'")
                    .isEmpty()) {
                readChecksWithTheirTables("TIDB_CHECK_CONSTRAINTS");
            }
        } else if (instance.facts().atLeast(8, 0)) {
            readMySqlChecks();
        }
    }

    private void readChecksWithTheirTables(String from) {
        rows("CONSTRAINT_SCHEMA", "CHECK_CLAUSE", from, "")
                .forEach(row -> checks.put(table(row), new Check(row.get(2), row.get(3))));
    }

    /** MySQL lists a check's table in one place and its condition in another; its name is unique in the schema. */
    private void readMySqlChecks() {
        List<TextRow> listed =
                rows("TABLE_SCHEMA", "TABLE_CONSTRAINTS.*", "TABLE_CONSTRAINTS", " AND CONSTRAINT_TYPE = 'CHECK'");
        if (listed.isEmpty()) {
            return;
        }
        Set<String> schemas = listed.stream().map(row -> row.get(0)).collect(toCollection(TreeSet::new));
        Map<List<String>, String> conditions = new HashMap<>();
        instance.query(
                        "SELECT CONSTRAINT_SCHEMA, CONSTRAINT_NAME, CHECK_CLAUSE FROM information_schema.CHECK_CONSTRAINTS"
                                + " WHERE CONSTRAINT_SCHEMA IN " + Literals.list(schemas))
                .forEach(row -> conditions.put(List.of(row.get(0), row.get(1)), row.get(2)));
        for (TextRow row : listed) {
            String condition = conditions.get(List.of(row.get(0), row.get(2)));
            if (condition != null && row.get("ENFORCED").equals("YES")) {
                checks.put(table(row), new Check(row.get(2), CatalogExpressions.sql(condition, instance.facts())));
            }
        }
    }
}
