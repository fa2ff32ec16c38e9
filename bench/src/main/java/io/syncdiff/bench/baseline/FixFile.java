package io.syncdiff.bench.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.syncdiff.bench.data.Differences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** The repairs of one chunk, in upstream's form. */
final class FixFile {
    private final Table target;
    private final List<Definition.Column> columns;
    private final String replaceInto;
    private final StringBuilder sql = new StringBuilder();
    private long missing;
    private long extra;
    private long changed;

    FixFile(Table target, Range range) {
        this.target = target;
        columns = target.definition().columns();
        replaceInto = "REPLACE INTO `%s`(%s) VALUES ("
                .formatted(target.name(), String.join(",", target.definition().names()));
        sql.append("-- table: %s\n-- range in sequence: %s < %s <= %s\n"
                .formatted(target.name(), range.low(), range.key(), range.high()));
    }

    void missing(byte[][] row) {
        missing++;
        replace(row);
    }

    void changed(byte[][] source, byte[][] old) {
        changed++;
        sql.append("/*\n");
        for (int i = 0; i < source.length; i++) {
            if (Arrays.equals(source[i], old[i])) continue;
            sql.append(String.join(" | ", columns.get(i).name(), literal(source, i), literal(old, i)))
                    .append('\n');
        }
        sql.append("*/\n");
        replace(source);
    }

    void extra(byte[][] row) {
        extra++;
        StringJoiner where = new StringJoiner(" AND ", "DELETE FROM `" + target.name() + "` WHERE ", " LIMIT 1;\n");
        for (int i = 0; i < row.length; i++) {
            where.add(columns.get(i).name() + (row[i] == null ? " is " : " = ") + literal(row, i));
        }
        sql.append(where);
    }

    private void replace(byte[][] row) {
        StringJoiner values = new StringJoiner(",", replaceInto, ");\n");
        for (int i = 0; i < row.length; i++) values.add(literal(row, i));
        sql.append(values);
    }

    private String literal(byte[][] row, int i) {
        if (row[i] == null) return "NULL";
        if (columns.get(i).isWrittenInHex()) return "x'" + HexFormat.of().formatHex(row[i]) + "'";
        String text = new String(row[i], UTF_8);
        return columns.get(i).isNumber() ? text : "'" + text.replace("'", "\\'") + "'";
    }

    Differences writeTo(Path file) throws IOException {
        Files.writeString(file, sql);
        return new Differences(missing, extra, changed);
    }
}
