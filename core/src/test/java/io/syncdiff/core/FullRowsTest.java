package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.TableResult;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.ServerPair;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Rows with more bytes than a server reckons for them, which differ in their last byte alone. */
class FullRowsTest {
    /** A table's columns on the source and on the target, and its last value on each. */
    private static final List<List<String>> TABLES = List.of(
            List.of("DECIMAL(3, 3)", "DECIMAL(3, 3)", "-0.121", "-0.122"),
            List.of("DECIMAL(3, 3)", "DECIMAL(5, 5)", "-0.121", "-0.12101"),
            List.of("BIGINT(1)", "BIGINT(1)", "-9223372036854775801", "-9223372036854775802"),
            List.of(
                    "VARCHAR(20) CHARSET utf8mb4",
                    "VARCHAR(20) CHARSET utf8mb4",
                    "REPEAT('漢', 20)",
                    "CONCAT(REPEAT('漢', 19), '漣')"),
            List.of(
                    "TINYTEXT CHARSET latin1",
                    "TEXT CHARSET utf8mb4",
                    "REPEAT('€', 255)",
                    "CONCAT(REPEAT('€', 254), '…')"),
            List.of("ENUM('Ждёт', 'Ждём') CHARSET utf8mb4", "ENUM('Ждёт', 'Ждём') CHARSET utf8mb4", "1", "2"));

    @TempDir
    Path output;

    @EachPair
    void lastByteIsComparedAndRepaired(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            for (int i = 0; i < TABLES.size(); i++) {
                for (String nulls : List.of("NULL", "NOT NULL")) {
                    List<String> table = TABLES.get(i);
                    String script =
                            "CREATE TABLE t%1$d_%2$d (id TINYINT PRIMARY KEY, v %%s %3$s); INSERT INTO t%1$d_%2$d VALUES (-100, %%s)"
                                    .formatted(i, nulls.length(), nulls);
                    sides.source().execute(script.formatted(table.get(0), table.get(2)));
                    sides.target().execute(script.formatted(table.get(1), table.get(3)));
                }
            }
            DiffResult result = Sides.run(sides.builder().outputFolder(output));

            assertThat(result.tables()).extracting(TableResult::counts).containsOnly(new Counts(1, 1, 0, 0, 1, 0, 0));
            sides.applyFixFiles(result);
            Sides.run(sides.builder()).requireEqual();
        }
    }

    /** The shards on one server are read in one UNION. */
    @EachPair
    void shardsAreReadWhole(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            String table =
                    "CREATE TABLE %1$s (id TINYINT PRIMARY KEY, s VARCHAR(9) CHARSET utf8mb4 NOT NULL, d DECIMAL(3, 3) NOT NULL); INSERT INTO %1$s VALUES %2$s";
            String first = "(-101, REPEAT('漢', 9), -0.121)";
            String second = "(-102, REPEAT('漢', 9), -0.122)";
            sides.source().execute(table.formatted("t_1", first), table.formatted("t_2", second));
            sides.target()
                    .execute(table.formatted("t", first + ", " + second), "UPDATE t SET d = -0.129 WHERE id = -102");
            Route route =
                    Route.tables(sides.source().name(), "t_*", sides.target().name(), "t");

            DiffResult result = Sides.run(Diff.builder()
                    .source(Database.of(pair.source().jdbcUrl()).route(route))
                    .target(pair.target().jdbcUrl())
                    .tables(sides.target().name() + ".t")
                    .outputFolder(output));

            assertThat(result.counts()).isEqualTo(new Counts(2, 2, 0, 0, 1, 0, 0));
            sides.applyFixFiles(result);
            assertThat(sides.target().queryColumn("SELECT d FROM t ORDER BY id"))
                    .containsExactly("-0.122", "-0.121");
        }
    }
}
