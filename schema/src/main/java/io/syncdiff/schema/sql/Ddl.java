package io.syncdiff.schema.sql;

import static io.syncdiff.model.Identifier.quote;
import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Column;
import io.syncdiff.model.Column.Trait;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.TypeFamily;
import java.util.List;
import java.util.Objects;

/** Writes columns and indexes as they stand in CREATE TABLE and ALTER TABLE. */
public final class Ddl {
    private Ddl() {}

    public static String names(List<String> names) {
        return names.stream().map(Identifier::quote).collect(joining(", ", "(", ")"));
    }

    public static String column(Column column, Dialect dialect) {
        ColumnType type = column.type();
        StringBuilder sql = new StringBuilder(quote(column.name())).append(' ');
        if (column.has(Trait.JSON_TEXT)) {
            sql.append("json");
        } else if (type.collation() != null) {
            sql.append(type(type)).append(" COLLATE ").append(dialect.collation(type.collation()));
        } else {
            sql.append(type(type)).append(type.charset() == null ? "" : " CHARACTER SET " + type.charset());
        }
        Column.Generated generated = column.generated();
        if (generated != null) {
            sql.append(" AS (").append(dialect.adapt(generated.expression(), ""));
            sql.append(generated.stored() ? ") STORED" : ") VIRTUAL");
            sql.append(column.nullable() || dialect == Dialect.MARIADB ? "" : " NOT NULL");
        } else {
            sql.append(column.nullable() ? " NULL" : " NOT NULL");
        }
        if (column.defaultValue() != null) {
            sql.append(" DEFAULT ").append(defaultValue(column.defaultValue(), type, dialect));
        }
        if (column.onUpdate() != null) {
            sql.append(" ON UPDATE ").append(now(type));
        }
        sql.append(column.has(Trait.AUTO_INCREMENT) ? " AUTO_INCREMENT" : "");
        boolean hides = dialect != Dialect.MYSQL_5 && dialect != Dialect.TIDB;
        return sql.append(hides && column.has(Trait.INVISIBLE) ? " INVISIBLE" : "")
                .toString();
    }

    /** The type without its character set, in words that every product reads. */
    public static String type(ColumnType type) {
        if (!type.members().isEmpty()) {
            return type.members().stream().map(Token::literal).collect(joining(",", type.name() + "(", ")"));
        }
        return type.name().equals("geomcollection") ? "geometrycollection" : type.declaration();
    }

    public static String defaultValue(Column.Default value, ColumnType type, Dialect dialect) {
        if (value.expression()) {
            return Defaults.isNow(value, type) ? now(type) : dialect.adapt("(" + value.text() + ")", "");
        }
        String literal = Defaults.isBytes(value, type) ? value.text() : Token.literal(value.text());
        // MySQL takes a default for these types only as an expression.
        boolean large = type.isLob() || type.family() == TypeFamily.JSON;
        return large && dialect != Dialect.MARIADB ? "(" + literal + ")" : literal;
    }

    private static String now(ColumnType type) {
        return "CURRENT_TIMESTAMP" + (type.scale() == 0 ? "" : "(" + type.scale() + ")");
    }

    public static String index(Index index) {
        String start = index.isPrimary()
                ? "PRIMARY KEY"
                : (index.unique() ? "UNIQUE " : isOrdinary(index) ? "" : index.method() + " ")
                        + ("KEY " + (index.name().isEmpty() ? "" : quote(index.name()))).strip();
        return index.parts().stream().map(part -> part(part, index)).collect(joining(", ", start + " (", ")"));
    }

    /** False for FULLTEXT and SPATIAL indexes. */
    public static boolean isOrdinary(Index index) {
        return !index.method().equals("FULLTEXT") && !index.method().equals("SPATIAL");
    }

    private static String part(Index.Part part, Index index) {
        String prefix = part.prefix() > 0 && isOrdinary(index) ? "(" + part.prefix() + ")" : "";
        return (part.column() == null ? "(" + Objects.requireNonNull(part.expression()) + ")" : quote(part.column()))
                + prefix
                + (part.descending() ? " DESC" : "");
    }
}
