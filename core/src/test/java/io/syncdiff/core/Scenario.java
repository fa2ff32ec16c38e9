package io.syncdiff.core;

import static java.util.stream.Collectors.joining;

import io.syncdiff.testkit.ServerPair;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A table {@code t} drawn from a seed: its columns, keys, rows and drift. The column {@code tag} numbers the rows, so
 * that a test can tell which row a difference means without decoding its values.
 */
final class Scenario {
    private static final List<String> COLLATIONS = List.of("utf8mb4_bin", "utf8mb4_general_ci", "utf8mb4_unicode_ci");

    private final Random random;
    private final List<SqlType> types = new ArrayList<>();
    private final Keys keys;
    private final int keyColumns;
    private final int rows;
    private final int distinctValues;
    private final boolean uniqueSeats;
    private final List<String> keyParts = new ArrayList<>();

    private enum Keys {
        PRIMARY("PRIMARY KEY", true),
        UNIQUE("UNIQUE KEY k", true),
        UNIQUE_WITH_NULLS("UNIQUE KEY k", false),
        PLAIN_INDEX("KEY k", false),
        NONE("", false);

        final String clause;
        final boolean identifies;

        Keys(String clause, boolean identifies) {
            this.clause = clause;
            this.identifies = identifies;
        }
    }

    Scenario(Random random, ServerPair pair) {
        this.random = random;
        keys = random.nextBoolean() ? Keys.PRIMARY : pick(List.of(Keys.values()));
        keyColumns = keys == Keys.NONE ? 0 : pick(List.of(1, 1, 2, 3));
        List<SqlType> all = SqlType.on(pair);
        for (int i = 0; i < keyColumns; i++) {
            types.add(pick(all.stream().filter(SqlType::fitsKey).toList()));
            keyParts.add(types.get(i).keyPart("c" + i) + (random.nextInt(8) == 0 ? " DESC" : ""));
        }
        for (int i = random.nextInt(4); i >= 0; i--) types.add(pick(all));
        rows = pick(List.of(0, 3, 30, 30, 200, 200, 2_500));
        distinctValues = pick(List.of(12, 300, 10_000));
        uniqueSeats = keys.identifies && random.nextInt(3) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    int rows() {
        return rows;
    }

    /** The columns that identify a row; empty if none do. */
    List<String> identity() {
        return IntStream.range(0, keys.identifies ? keyColumns : 0)
                .mapToObj(i -> "c" + i)
                .toList();
    }

    /** Gives both sides the same rows. */
    void create(Sides sides) {
        String source = createTable();
        String insert = rows == 0 ? "" : insert(0, rows);
        // Each side may order its text by another collation.
        String target = random.nextInt(4) == 0 ? source + " COLLATE " + pick(COLLATIONS) : source;
        sides.source().execute(SqlType.LENIENT, source, insert);
        sides.target().execute(SqlType.LENIENT, target, insert);
        // Each side has turned away the rows that it takes for duplicates. The source must hold none that the target
        // cannot.
        sides.source().execute(keepOnly(sides.target().queryColumn("SELECT tag FROM t")));
        sides.target().execute(keepOnly(sides.source().queryColumn("SELECT tag FROM t")));
        if (keys == Keys.NONE || keys == Keys.PLAIN_INDEX) {
            sides.execute(SqlType.LENIENT, "INSERT INTO t SELECT * FROM t WHERE tag % 5 = 0");
        }
    }

    private static String keepOnly(List<String> tags) {
        return "DELETE FROM t WHERE tag NOT IN (-1"
                + tags.stream().map(tag -> "," + tag).collect(joining()) + ")";
    }

    private String createTable() {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) parts.add(types.get(i).column("c" + i, isNullable(i)));
        parts.add("tag INT NOT NULL, seat INT");
        if (keys != Keys.NONE) parts.add(keys.clause + " (" + String.join(", ", keyParts) + ")");
        if (uniqueSeats) parts.add("UNIQUE KEY seat (seat)");
        return "CREATE TABLE t (" + String.join(", ", parts) + ")";
    }

    private boolean isNullable(int column) {
        return column >= keyColumns || !keys.identifies;
    }

    private String insert(int firstTag, int count) {
        return IntStream.range(firstTag, firstTag + count)
                .mapToObj(tag -> IntStream.range(0, types.size())
                        .mapToObj(this::value)
                        .collect(joining(", ", "(", ", " + tag + ", " + tag + ")")))
                .collect(joining(", ", "INSERT IGNORE INTO t VALUES ", ""));
    }

    private String value(int column) {
        SqlType type = types.get(column);
        if (isNullable(column) && random.nextInt(8) == 0) return "NULL";
        boolean awkward = random.nextInt(Math.max(4, rows / 20)) == 0;
        return awkward ? pick(type.awkwardValues()) : type.value(random.nextInt(distinctValues));
    }

    /** Changes the target, from not at all to beyond recognition. */
    void drift(Sides sides) {
        List<String> script = new ArrayList<>(List.of(SqlType.LENIENT));
        for (int i = pick(List.of(1, 1, 2, 6, 25)); i > 0; i--) script.add(change(rows + 10 * i));
        sides.target().execute(script.toArray(String[]::new));
    }

    private String change(int unusedTag) {
        int tag = random.nextInt(rows + 1);
        String some = random.nextInt(6) == 0 ? "tag % 7 = " + tag % 7 : "tag = " + tag;
        int column = random.nextInt(types.size());
        return switch (random.nextInt(8)) {
            case 0 -> "DELETE FROM t WHERE " + some;
            case 1 -> "DELETE FROM t WHERE " + some + " LIMIT 1";
            case 2 -> insert(unusedTag, 1 + random.nextInt(9));
            case 3 -> "INSERT IGNORE INTO t SELECT * FROM t WHERE " + some;
            case 4 -> swapSeats(tag, random.nextInt(rows + 1));
            case 5 ->
                types.get(column).declaration().matches("(VAR)?CHAR.*|.*TEXT")
                        ? "UPDATE IGNORE t SET c%1$d = UPPER(c%1$d) WHERE %2$s".formatted(column, some)
                        : "UPDATE t SET seat = NULL WHERE " + some;
            default -> "UPDATE IGNORE t SET c%d = %s WHERE %s".formatted(column, value(column), some);
        };
    }

    private static String swapSeats(int one, int other) {
        return ("UPDATE t SET seat = NULL WHERE tag IN (%1$d, %2$d);"
                        + " UPDATE IGNORE t SET seat = %1$d + %2$d - tag WHERE tag IN (%1$d, %2$d)")
                .formatted(one, other);
    }

    @Override
    public String toString() {
        return rows + " rows in " + createTable();
    }
}
