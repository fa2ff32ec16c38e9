package io.syncdiff.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Unchecked;
import java.util.List;

/** A line of {@code column-types.txt}, which explains the fields. */
record SqlType(String declaration, String servers, String keyForm, String formula, List<String> awkwardValues) {
    /** Lets a session store zero dates and dates such as February 30. */
    static final String LENIENT = "SET sql_mode = 'ALLOW_INVALID_DATES'";

    private static final List<SqlType> ALL =
            Unchecked.get(() -> Resources.readLines(Resources.getResource("column-types.txt"), UTF_8)).stream()
                    .filter(line -> !line.startsWith("#"))
                    .map(SqlType::parse)
                    .toList();

    private static SqlType parse(String line) {
        List<String> fields = Splitter.on(" | ").splitToList(line);
        List<String> name = Splitter.on(" @").splitToList(fields.get(0));
        return new SqlType(
                name.get(0),
                name.size() > 1 ? name.get(1) : "",
                fields.get(1),
                fields.get(2),
                fields.subList(3, fields.size()));
    }

    static List<SqlType> on(ServerPair pair) {
        return ALL.stream().filter(type -> Sides.allIn(type.servers, pair)).toList();
    }

    boolean fitsKey() {
        return !keyForm.equals("-");
    }

    String keyPart(String column) {
        return keyForm.equals("key") ? column : column + keyForm;
    }

    /** An explicit default keeps 5.7 from making the first TIMESTAMP of a table update itself. */
    String column(String name, boolean nullable) {
        String fallback = declaration.startsWith("TIMESTAMP") ? " DEFAULT '2000-01-01'" : "";
        return name + " " + declaration + (nullable ? " NULL" : " NOT NULL" + fallback);
    }

    String value(int n) {
        return formula.replaceAll("\\bn\\b(?!\")", Integer.toString(n));
    }

    /** The declaration as part of a table's name. */
    String slug() {
        return declaration.replaceAll("(?<=ENUM|SET)\\(.*", "").replaceAll("\\W+", "_");
    }
}
