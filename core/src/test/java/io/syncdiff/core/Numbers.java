package io.syncdiff.core;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** SQL for tests that need many rows. */
final class Numbers {
    private static final String DIGITS =
            IntStream.range(0, 10).mapToObj(i -> "SELECT " + i + " AS d").collect(joining(" UNION ALL ", "(", ")"));

    private Numbers() {}

    /** A derived table whose column {@code n} runs from 1 to the count, in order. */
    static String upTo(int count) {
        int digits = Integer.toString(count - 1).length();
        String sum = IntStream.range(0, digits)
                .mapToObj(i -> "d" + i + ".d * 1" + "0".repeat(i))
                .collect(joining(" + "));
        String tables =
                IntStream.range(0, digits).mapToObj(i -> DIGITS + " d" + i).collect(joining(", "));
        return "(SELECT 1 + %s AS n FROM %s WHERE %1$s < %d ORDER BY 1 LIMIT %3$d) numbers"
                .formatted(sum, tables, count);
    }
}
