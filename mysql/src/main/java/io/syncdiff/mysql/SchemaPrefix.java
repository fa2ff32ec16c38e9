package io.syncdiff.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Identifier;
import java.util.List;

/**
 * The schemas whose names start with a text in any letter case.
 *
 * @param whole whether the text is the whole name
 */
public record SchemaPrefix(String text, boolean whole) {
    public static final SchemaPrefix ANY = new SchemaPrefix("", false);

    private static final int MOST_LISTED = 200;

    /**
     * A condition on {@code TABLE_SCHEMA} that holds for at least these schemas. Beyond ASCII, the servers and Java may
     * disagree on letter case, so all such names pass.
     */
    static String condition(List<SchemaPrefix> prefixes) {
        List<String> patterns =
                prefixes.stream().map(SchemaPrefix::pattern).distinct().toList();
        return patterns.size() > MOST_LISTED || patterns.contains("%")
                ? "TRUE"
                : patterns.stream()
                        .map(pattern -> " OR LOWER(TABLE_SCHEMA) LIKE " + Literals.text(pattern))
                        .collect(joining("", "(OCTET_LENGTH(TABLE_SCHEMA) > CHAR_LENGTH(TABLE_SCHEMA)", ")"));
    }

    private String pattern() {
        return US_ASCII.newEncoder().canEncode(text)
                ? Identifier.fold(text).replace('\\', '_') + (whole ? "" : "%")
                : "%";
    }
}
