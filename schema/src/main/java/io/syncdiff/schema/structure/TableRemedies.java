package io.syncdiff.schema.structure;

import static io.syncdiff.model.Identifier.quote;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.Table;
import io.syncdiff.mysql.structure.Check;
import io.syncdiff.mysql.structure.ForeignKey;
import io.syncdiff.mysql.structure.TableDetails.Annotation;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Dialect;
import io.syncdiff.schema.sql.Token;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the DDL for one target table. */
final class TableRemedies {
    /** Names that servers make up. They would clash on a target that wants them unique in the schema. */
    private static final Pattern MADE_UP = Pattern.compile(".*_(ibfk|chk)_\\d+|CONSTRAINT_\\d+|\\d+|");

    private static final Set<String> COMMON_ENGINES = Set.of("InnoDB", "MyISAM", "MEMORY");
    private static final String ZERO_DATE = "0000-00-00";

    private final Catalogs catalogs;
    private final TableMatch match;
    private final Dialect dialect;

    TableRemedies(Catalogs catalogs, TableMatch match) {
        this.catalogs = catalogs;
        this.match = match;
        dialect = catalogs.dialect();
    }

    String alter(String change) {
        return withZeroDates(statement(change));
    }

    private String statement(String change) {
        return "ALTER TABLE " + match.name().quoted() + " " + change + ";";
    }

    /** MySQL's default mode refuses any DDL on a table that has a zero date as a default. */
    private String withZeroDates(String statement) {
        boolean zero = statement.contains(ZERO_DATE)
                || (match.target() != null
                        && match.target().table().columns().stream()
                                .anyMatch(c -> c.defaultValue() != null
                                        && c.defaultValue().text().startsWith(ZERO_DATE)));
        return zero ? Scripts.under("sql_mode", "'STRICT_ALL_TABLES'", statement) : statement;
    }

    /** Redefines a column, and repeats what that would take from it. Null if its labels cannot be read. */
    @Nullable
    String modify(Definition target, Column column) {
        if (column.type().members().stream().anyMatch(label -> Masking.mayHide(column.type(), label))
                || target.unseenDefaults().contains(Identifier.fold(column.name()))) {
            return null;
        }
        StringBuilder change = new StringBuilder("MODIFY ").append(annotated(column, target.catalog()));
        if (dialect == Dialect.MARIADB && !column.has(Column.Trait.JSON_TEXT)) {
            target.checks().stream()
                    .filter(check -> check.name().equalsIgnoreCase(column.name()))
                    .forEach(check ->
                            change.append(" CHECK (").append(check.condition()).append(')'));
        }
        return alter(change.toString());
    }

    /** Without this mode the server would give a row with id 0 a new id. */
    String restoreCounter(Definition target, Column column, BigInteger next) {
        return Scripts.under(
                "sql_mode",
                "'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'",
                Scripts.under(
                        "foreign_key_checks",
                        "0",
                        statement("MODIFY " + annotated(column, target.catalog()) + ", AUTO_INCREMENT = " + next)));
    }

    String add(Column column, String position) {
        String key = column.has(Column.Trait.AUTO_INCREMENT) ? ", ADD KEY (" + quote(column.name()) + ")" : "";
        return alter("ADD " + annotated(column, match.sources().get(0)) + position + key);
    }

    private String annotated(Column column, CatalogTable from) {
        Annotation annotation =
                catalogs.details(from.instance()).annotation(from.table().name(), column.name());
        return Ddl.column(column, dialect)
                + (annotation.srid().isEmpty() || dialect != Dialect.MYSQL_8 ? "" : " SRID " + annotation.srid())
                + (annotation.comment().isEmpty() ? "" : " COMMENT " + Token.literal(annotation.comment()));
    }

    /** On a merged target a key is unique only together with the origin columns. */
    String index(Index index, String name) {
        List<Index.Part> parts = new ArrayList<>(index.parts());
        if (index.unique()) {
            match.columns().origin().forEach(column -> parts.add(new Index.Part(column, null, 0, false)));
        }
        return dialect.adapt(Ddl.index(new Index(name, index.unique(), index.method(), parts, true)), "");
    }

    String foreignKey(ForeignKey key, boolean named) {
        List<String> shared = match.columns().origin().stream()
                .filter(catalogs.columnRules(key.parent())::isOrigin)
                .toList();
        return constraint(named ? key.name() : "") + "FOREIGN KEY " + describe(key, shared);
    }

    /** A foreign key from its columns on, with the same further columns at both ends. */
    static String describe(ForeignKey key, List<String> further) {
        return Ddl.names(Stream.concat(key.columns().stream(), further.stream()).toList())
                + " REFERENCES " + key.parent().quoted() + " "
                + Ddl.names(Stream.concat(key.parentColumns().stream(), further.stream())
                        .toList())
                + (key.onDelete().equals("RESTRICT") ? "" : " ON DELETE " + key.onDelete())
                + (key.onUpdate().equals("RESTRICT") ? "" : " ON UPDATE " + key.onUpdate());
    }

    String check(Check check, boolean named) {
        // MariaDB names a column's check for the column.
        boolean own =
                named && match.sources().get(0).table().column(check.name()).isEmpty();
        return constraint(own ? check.name() : "") + "CHECK (" + dialect.adapt(check.condition(), "") + ")";
    }

    private static String constraint(String name) {
        return MADE_UP.matcher(name).matches() ? "" : "CONSTRAINT " + quote(name) + " ";
    }

    /** The table that holds all the shards' rows; null if they have no such table in common. */
    @Nullable
    String create(Shards shards) {
        List<String> items = new ArrayList<>();
        for (String name : shards.columnNames()) {
            Column column = shards.joined(name, null);
            if (column == null) {
                return null;
            }
            items.add(annotated(column, match.sources().get(0)));
        }
        match.columns().origin().forEach(column -> items.add(quote(column) + " varchar(64) NOT NULL"));
        shards.indexes().stream().filter(dialect::has).forEach(index -> items.add(index(index, index.name())));
        shards.foreignKeys().forEach(key -> items.add(foreignKey(key, true)));
        shards.checks().stream()
                .filter(check -> !shards.first().isJsonCheck(check))
                .forEach(check -> items.add(check(check, true)));
        Table first = match.sources().get(0).table();
        BigInteger counter = shards.nextAutoIncrement();
        String statement =
                withZeroDates("CREATE TABLE " + match.name().quoted() + " (\n  " + String.join(",\n  ", items) + "\n)"
                        + (COMMON_ENGINES.contains(first.engine()) ? " ENGINE=" + first.engine() : "")
                        + (first.collation() == null ? "" : " COLLATE=" + dialect.collation(first.collation()))
                        + (counter.compareTo(BigInteger.ONE) > 0 ? " AUTO_INCREMENT=" + counter : "")
                        + ";");
        String schema = match.name().schema();
        return (catalogs.targetNames().hasSchema(schema)
                        ? ""
                        : "CREATE DATABASE IF NOT EXISTS " + quote(schema) + ";\n")
                + (shards.foreignKeys().isEmpty() ? statement : Scripts.under("foreign_key_checks", "0", statement));
    }
}
