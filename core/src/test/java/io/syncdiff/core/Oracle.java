package io.syncdiff.core;

import static io.syncdiff.testkit.Schema.quote;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Unchecked;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Compares two schemas the slow and obvious way, with none of the product's code: it reads every row of both into
 * memory, over the binary protocol so that floating-point values keep their bits.
 */
final class Oracle implements AutoCloseable {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private final Connection source;
    private final Connection target;

    /** Both sides' rows, each a map from column name to a text that is the same exactly if the value is. */
    record Contents(Multiset<Map<String, String>> source, Multiset<Map<String, String>> target) {
        Multiset<Map<String, String>> onlyInSource() {
            return Multisets.difference(source, target);
        }

        Multiset<Map<String, String>> onlyInTarget() {
            return Multisets.difference(target, source);
        }
    }

    private record Field(String name, String type, String charset) {}

    private Oracle(Sides sides) throws SQLException {
        source = connect(sides.source());
        target = connect(sides.target());
    }

    static Map<String, Contents> read(Sides sides) {
        return read(sides, "TRUE", List.of());
    }

    /** The contents of each of the target's tables, by name. */
    static Map<String, Contents> read(Sides sides, String range, Collection<String> ignoredColumns) {
        return Unchecked.get(() -> {
            Map<String, Contents> tables = new TreeMap<>();
            try (Oracle oracle = new Oracle(sides)) {
                for (String table : sides.target().queryColumn("SHOW TABLES")) {
                    Map<String, Field> from = fields(oracle.source, table, ignoredColumns);
                    Map<String, Field> to = fields(oracle.target, table, ignoredColumns);
                    String rows = " FROM " + quote(table) + " WHERE " + range;
                    tables.put(
                            table,
                            new Contents(rows(oracle.source, rows, from, to), rows(oracle.target, rows, to, from)));
                }
            }
            return tables;
        });
    }

    private static Connection connect(Schema schema) throws SQLException {
        return DriverManager.getConnection(schema.jdbcUrl()
                + "&socketTimeout=60000&useServerPrepStmts=true&sessionVariables=time_zone='%2B00:00'");
    }

    private static Map<String, Field> fields(Connection connection, String table, Collection<String> ignored)
            throws SQLException {
        Map<String, Field> fields = new LinkedHashMap<>();
        try (Statement statement = connection.createStatement()) {
            ResultSet create = statement.executeQuery("SHOW CREATE TABLE " + quote(table));
            create.next();
            String definition = create.getString(2);
            ResultSet columns = statement.executeQuery("SHOW FULL COLUMNS FROM " + quote(table));
            while (columns.next()) {
                String name = columns.getString("Field");
                String type = columns.getString("Type").replaceAll("(?s)\\W.*", "");
                String collation = Objects.toString(columns.getString("Collation"), "");
                // MariaDB makes a JSON column a text with this check.
                if (definition.contains("json_valid(" + quote(name) + ")")) type = "json";
                if (!ignored.contains(name))
                    fields.put(name, new Field(name, type, collation.replaceAll("(mb3)?_.*", "")));
            }
        }
        return fields;
    }

    private static Multiset<Map<String, String>> rows(
            Connection connection, String from, Map<String, Field> own, Map<String, Field> other)
            throws SQLException, IOException {
        List<String> expressions = new ArrayList<>();
        own.forEach((name, field) -> expressions.add(expression(field, other.get(name))));
        Multiset<Map<String, String>> rows = HashMultiset.create();
        try (PreparedStatement select = connection.prepareStatement("SELECT " + String.join(", ", expressions) + from);
                ResultSet results = select.executeQuery()) {
            while (results.next()) {
                Map<String, String> row = new TreeMap<>();
                for (Field field : own.values()) {
                    Object value = results.getObject(row.size() + 1);
                    row.put(field.name(), value == null ? "NULL" : "=" + canonical(field.type(), value));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static String expression(Field field, Field other) {
        String column = quote(field.name());
        String shortened = "IF(CHAR_LENGTH(%1$s) > 200, CONCAT('#', SHA2(%1$s, 256)), HEX(%1$s))";
        return switch (field.type()) {
            case "float", "double" -> column;
            case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "bit", "year" ->
                "CAST(" + column + " + 0 AS CHAR)";
            case "date", "datetime", "timestamp", "time", "json", "uuid", "inet4", "inet6" ->
                "CAST(" + column + " AS CHAR)";
            case "enum" -> "IF(%1$s + 0 = 0, 'error', HEX(CONVERT(%1$s USING utf8mb4)))".formatted(column);
            case "vector" -> "HEX(" + column + ")";
            // Conversion can map two byte strings to one character, so it is used only where it must be.
            default ->
                shortened.formatted(
                        field.charset().equals(other.charset()) ? column : "CONVERT(" + column + " USING utf8mb4)");
        };
    }

    private static String canonical(String type, Object value) throws IOException {
        String text = value.toString();
        return switch (type) {
            case "float", "double" -> Double.toString(((Number) value).doubleValue());
            case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "bit", "year" ->
                new BigDecimal(text).stripTrailingZeros().toPlainString();
            case "datetime", "timestamp", "time" -> text.contains(".") ? text.replaceAll("\\.?0*$", "") : text;
            case "json" -> JSON.writeValueAsString(JSON.readTree(text));
            default -> text;
        };
    }

    @Override
    public void close() throws SQLException {
        source.close();
        target.close();
    }
}
