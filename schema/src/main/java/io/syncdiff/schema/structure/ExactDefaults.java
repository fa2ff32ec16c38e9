package io.syncdiff.schema.structure;

import io.syncdiff.model.Charsets;
import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.structure.TableDetails;
import io.syncdiff.schema.sql.Cursor;
import io.syncdiff.schema.sql.Lexer;
import io.syncdiff.schema.sql.Token;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Asks the server for those literal defaults of a table that its catalog may have masked or cut short. */
final class ExactDefaults {
    private final TableDetails details;
    private final TableName table;
    private final Set<String> unseen = new HashSet<>();

    ExactDefaults(TableDetails details, TableName table) {
        this.details = details;
        this.table = table;
    }

    /** The folded names of the columns for which it would not say. */
    Set<String> unseen() {
        return unseen;
    }

    /** The default of a column that has that name on the target. */
    Column.Default exact(Column column, Column.Default shown, String name) {
        TypeFamily family = column.type().family();
        boolean masked = family == TypeFamily.TEXT && Masking.mayHide(column.type(), shown.text());
        boolean bytes = family == TypeFamily.BINARY
                && (!shown.text().isEmpty() || column.type().name().equals("binary"));
        if (column.type().isLob() || !(masked || bytes)) {
            return shown;
        }
        Optional<Column.Default> exact = details.exactDefault(table, column)
                .or(() -> details.exactDefinition(table).flatMap(sql -> printedDefault(sql, column)));
        if (exact.isEmpty() && (masked || shown.text().matches("0x(..)*3f.*"))) {
            unseen.add(Identifier.fold(name));
        }
        return exact.orElse(shown);
    }

    private static Optional<Column.Default> printedDefault(String createTable, Column column) {
        Cursor in = new Cursor(Lexer.tokens(createTable));
        in.skipPast("table");
        in.next();
        return in.list().stream()
                .map(Cursor::new)
                .filter(item -> item.next().text().equals(column.name()) && item.skipPast("default"))
                .findFirst()
                .map(item -> {
                    Token value = item.next();
                    // Hexadecimal is in the column's own character set.
                    String charset = Objects.requireNonNullElse(column.type().charset(), "utf8mb4");
                    byte[] bytes = value.type() == Token.Type.STRING
                            ? value.text().getBytes(Charsets.of(charset))
                            : HexFormat.of().parseHex(value.text().substring(2));
                    boolean binary = column.type().charset() == null;
                    return new Column.Default(
                            binary ? "0x" + HexFormat.of().formatHex(bytes) : new String(bytes, Charsets.of(charset)),
                            false);
                });
    }
}
