package io.syncdiff.bench.baseline;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's columns and its primary key, which may be empty. Names are kept in their backticks. */
record Definition(List<Column> columns, List<String> key) {
    private static final Pattern COLUMN = Pattern.compile("^  (`\\w+`) (\\w+)", Pattern.MULTILINE);
    private static final Pattern PRIMARY_KEY = Pattern.compile("PRIMARY KEY \\((.*?)\\)");

    record Column(String name, String type) {
        /** Upstream rounds FLOAT to 6 significant digits and DOUBLE to 15. */
        String expression() {
            return switch (type) {
                case "float" -> "round(%1$s, 5-floor(log10(abs(%1$s))))".formatted(name);
                case "double" -> "round(%1$s, 14-floor(log10(abs(%1$s))))".formatted(name);
                default -> name;
            };
        }

        boolean isNumber() {
            return type.endsWith("int") || List.of("decimal", "float", "double").contains(type);
        }

        boolean isWrittenInHex() {
            return type.endsWith("blob") || type.endsWith("text") || type.endsWith("binary");
        }
    }

    static Definition parse(String createTable) {
        Matcher key = PRIMARY_KEY.matcher(createTable);
        return new Definition(
                COLUMN.matcher(createTable)
                        .results()
                        .map(match -> new Column(match.group(1), match.group(2)))
                        .toList(),
                key.find() ? Splitter.on(',').splitToList(key.group(1)) : List.of());
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** The columns that order and pair rows. */
    List<String> order() {
        return key.isEmpty() ? names() : key;
    }

    String selectList() {
        return columns.stream().map(Column::expression).collect(joining(", "));
    }

    String checksum() {
        String nulls =
                columns.stream().map(c -> "ISNULL(" + c.expression() + ")").collect(joining(", "));
        String md5 = "MD5(CONCAT_WS(',', " + selectList() + ", CONCAT(" + nulls + ")))";
        return ("COUNT(*) as CNT, BIT_XOR(CAST(CONV(SUBSTRING(%1$s, 1, 16), 16, 10) AS UNSIGNED)"
                        + " ^ CAST(CONV(SUBSTRING(%1$s, 17, 16), 16, 10) AS UNSIGNED)) as CHECKSUM")
                .formatted(md5);
    }
}
