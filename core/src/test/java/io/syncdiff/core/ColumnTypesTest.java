package io.syncdiff.core;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Checksum;
import io.syncdiff.model.DiffResult;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.ServerPair;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Every column type, each in a table of its own, with the values of {@code column-types.txt}. */
class ColumnTypesTest {
    private static final int MOST_VALUES = 7;

    @TempDir
    Path output;

    /** One change at a time, since a second one in the same range would lead to the rows and hide a digest's miss. */
    @EachPair
    void eachValueDiffersFromItsNeighbour(ServerPair pair) {
        List<SqlType> types = SqlType.on(pair);
        try (Sides sides = Sides.on(pair)) {
            sides.execute(script(types, type -> filled(type, true, ", PRIMARY KEY (id)")));
            for (Checksum checksum : sides.checksums()) {
                Sides.run(sides.builder().checksum(checksum)).requireEqual();
            }
            for (int i = 0; i <= MOST_VALUES; i++) {
                int round = i;
                sides.target().execute(script(types, type -> nudge(type, round)));
                List<Checksum> checksums = sides.checksums();
                DiffResult result = Sides.run(sides.builder().checksum(checksums.get(i % checksums.size())));
                assertThat(result.tables())
                        .filteredOn(table ->
                                table.counts().changed() != 1 || table.counts().differences() != 1)
                        .extracting(table -> table.name() + " " + table.counts()
                                + table.coverage().gaps())
                        .as("value %d", i)
                        .isEmpty();
            }
        }
    }

    /** Gives one row its neighbour's value, and the row that had this done last its own again. */
    private static String nudge(SqlType type, int round) {
        int rows = type.awkwardValues().size() + 1;
        int last = (round + rows - 1) % rows;
        return "UPDATE %1$s SET v = %2$s WHERE id = %3$d; UPDATE %1$s SET v = %4$s WHERE id = %5$d"
                .formatted(
                        name(type), valueOrNull(type, last), last, valueOrNull(type, (round + 1) % rows), round % rows);
    }

    @EachPair
    void valuesAreRepaired(ServerPair pair) {
        repair(
                pair,
                SqlType.on(pair),
                type -> filled(type, true, ", PRIMARY KEY (id)"),
                type -> {
                    // Every value is updated to, updated from, inserted and deleted.
                    int rows = type.awkwardValues().size() + 1;
                    return "UPDATE %1$s SET id = (id + 1) %% %2$d + 1000; UPDATE %1$s SET id = id - 1000; INSERT INTO %1$s SELECT id + 200, v FROM %1$s"
                            .formatted(name(type), rows);
                },
                type -> "INSERT INTO %1$s SELECT id + 100, v FROM %1$s".formatted(name(type)));
    }

    @EachPair
    void keysAreRepaired(ServerPair pair) {
        repair(
                pair,
                SqlType.on(pair).stream().filter(SqlType::fitsKey).toList(),
                type -> filled(type, false, ", PRIMARY KEY (" + type.keyPart("v") + ")"),
                type -> "DELETE FROM %1$s WHERE id %% 3 = 0; UPDATE %1$s SET id = -id WHERE id %% 3 = 2"
                        .formatted(name(type)),
                type -> "DELETE FROM %s WHERE id %% 3 = 1".formatted(name(type)));
    }

    @EachPair
    void rowsWithNoKeyAreRepaired(ServerPair pair) {
        repair(
                pair,
                SqlType.on(pair),
                type -> filled(type, true, ""),
                type -> "INSERT INTO %1$s SELECT * FROM %1$s WHERE id %% 2 = 0; UPDATE %1$s SET id = 0"
                        .formatted(name(type)),
                type -> "INSERT INTO %1$s SELECT * FROM %1$s WHERE id %% 2 = 1; UPDATE %1$s SET id = 0"
                        .formatted(name(type)));
    }

    private void repair(
            ServerPair pair,
            List<SqlType> types,
            Function<SqlType, String> both,
            Function<SqlType, String> target,
            Function<SqlType, String> source) {
        try (Sides sides = Sides.on(pair)) {
            sides.execute(script(types, both));
            sides.target().execute(script(types, target));
            sides.source().execute(script(types, source));
            Agreement.checkRepair(
                    sides,
                    sides.builder().rule(TableRule.on("*.*").chunkRows(3)).outputFolder(output));
        }
    }

    private static String script(List<SqlType> types, Function<SqlType, String> statements) {
        return types.stream().map(statements).collect(joining(";\n", SqlType.LENIENT + ";\n", ""));
    }

    private static String filled(SqlType type, boolean nullable, String key) {
        String rows = IntStream.range(0, type.awkwardValues().size() + (nullable ? 1 : 0))
                .mapToObj(id -> "(" + id + ", " + valueOrNull(type, id) + ")")
                .collect(joining(", "));
        return "CREATE TABLE %1$s (id INT NOT NULL, %2$s%3$s); INSERT INTO %1$s VALUES %4$s"
                .formatted(name(type), type.column("v", nullable), key, rows);
    }

    private static String valueOrNull(SqlType type, int index) {
        return index < type.awkwardValues().size() ? type.awkwardValues().get(index) : "NULL";
    }

    private static String name(SqlType type) {
        return "t_" + type.slug();
    }
}
