package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.repair.FixFile;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepairKeylessTest {
    private static final String NUMBERS = Repairs.numbers("seq", 2);

    @EachPair
    void eachRowEndsWithAsManyCopiesAsTheSourceHas(ServerPair pair) {
        String fill = """
                INSERT INTO mixed SELECT NULLIF(a.n, 3), ELT(1 + a.n % 3, 'é', 'É'), a.n / 7e0, a.n / 4, '2030-01-01', a.n,
                  REPEAT(x'00FF', a.n * 9), POINT(a.n, 1) FROM seq a, copies c WHERE c.n < COPIES;
                INSERT INTO texts SELECT CONCAT(ELT(1 + a.n % 2, 'é', 'E'), a.n DIV 2) FROM seq a, copies c WHERE c.n < COPIES;
                INSERT INTO docs SELECT CONCAT('{"n":', a.n, ',"x":0.5}') FROM seq a, copies c WHERE c.n < COPIES AND a.n < 12;
                INSERT INTO few SELECT a.n FROM seq a, copies c WHERE c.n < COPIES AND a.n IN (1, 2, 3, 8, 11);
                """;
        String counts = NUMBERS + Repairs.numbers("copies", 1);
        new Repairs(
                        pair,
                        """
                CREATE TABLE mixed (n INT, s VARCHAR(5), f FLOAT, m DECIMAL(9, 2), t DATETIME(3), b BIT(9), big BLOB, g POINT);
                CREATE TABLE texts (s VARCHAR(5) CHARACTER SET latin1, KEY (s)) ENGINE = MyISAM;
                CREATE TABLE docs (doc JSON);
                CREATE TABLE few (n INT);
                """,
                        counts + fill.replace("COPIES", "a.n % 4"),
                        counts + fill.replace("COPIES", "a.n DIV 2 % 5"))
                .checkEqual();
    }

    @EachServer
    void aRowWhoseCopiesChangedSinceIsLeftAlone(Server server) {
        new Repairs(
                        ServerPair.of(server),
                        "CREATE TABLE t (n INT)",
                        NUMBERS + "INSERT INTO t SELECT n FROM seq WHERE n < 20",
                        NUMBERS + "INSERT INTO t SELECT n FROM seq WHERE n < 10; INSERT INTO t SELECT n FROM t")
                .meanwhile("DELETE FROM t WHERE n = 4 LIMIT 1; INSERT INTO t VALUES (15)", 2)
                .checkEqual();
    }

    @Test
    void manyRowsShareOneScanAndOneRowMaySpanSeveral() {
        try (Sides sides = Sides.create()) {
            sides.execute("CREATE TABLE t (n INT)");
            String numbers = Repairs.numbers("seq", 4);
            sides.source().execute(numbers, "INSERT INTO t SELECT n FROM seq; INSERT INTO t VALUES (-1)");
            sides.target()
                    .execute(
                            numbers,
                            "INSERT INTO t SELECT n FROM seq; INSERT INTO t SELECT n FROM t;"
                                    + " INSERT INTO t SELECT -1 FROM seq WHERE n < 6000");
            try (Diff diff = sides.builder().build();
                    Repair repair = diff.planRepair()) {
                FixFile file = repair.files().get(0);
                try (Stream<String> statements = file.statements()) {
                    assertThat(statements
                                    .filter(sql -> sql.startsWith("DELETE"))
                                    .count())
                            .isLessThan(6);
                }
                assertThat(repair.apply().mendedRows()).isEqualTo(15_999);
                assertThat(repair.apply().mendedRows()).isZero();
                repair.verify().requireEqual();
            }
        }
    }

    @Test
    void theLastTraceOfARowThatCannotBeInsertedStays() {
        new Repairs(
                        ServerPair.of(Servers.defaultServer()),
                        "",
                        "CREATE TABLE t (s VARCHAR(9)); INSERT INTO t VALUES ('truncated'), ('new')",
                        "CREATE TABLE t (s VARCHAR(5)); INSERT INTO t VALUES ('trunc')")
                .withholding(Map.of("t", "cut the value short|all that the target has"))
                .check(sides -> assertThat(sides.target().queryColumn("SELECT s FROM t"))
                        .containsExactlyInAnyOrder("trunc", "new"));
    }
}
