package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import java.util.Map;

class RepairComputedValuesTest {
    @EachServer
    void aNewerNullIsNotTakenForASpareValue(Server server) {
        try (Sides sides = Sides.on(ServerPair.of(server))) {
            sides.execute("CREATE TABLE t (id INT PRIMARY KEY, e VARCHAR(20) UNIQUE, j JSON);"
                    + " CREATE TABLE isam (id INT PRIMARY KEY, e VARCHAR(20) UNIQUE) ENGINE = MyISAM");
            String copy = "; INSERT INTO isam SELECT id, e FROM t";
            sides.source().execute("INSERT INTO t (id, e) VALUES (1, 'a'), (2, 'b')" + copy);
            sides.target().execute("INSERT INTO t (id, e) VALUES (1, 'b'), (2, 'a')" + copy);
            try (Diff diff = sides.builder().build();
                    Repair repair = diff.planRepair()) {
                assertThat(repair.apply().mendedRows()).isEqualTo(4);
                sides.target().execute("UPDATE t SET e = NULL; UPDATE isam SET e = NULL");
                assertThat(repair.apply().mendedRows()).isZero();
            }
            assertThat(sides.target().queryLong("SELECT COUNT(t.e) + COUNT(isam.e) FROM t, isam"))
                    .isZero();
        }
    }

    @EachServer
    void noSpareValueMeetsACheckOrAnExpression(Server server) {
        assumeTrue(server.flavor() == Flavor.MYSQL8 || server.flavor() == Flavor.MYSQL9);
        String fill = """
                INSERT INTO scaled (id, p, j) VALUES ROWS; INSERT INTO folded SELECT id, p, j FROM scaled;
                INSERT INTO checked SELECT id, CONCAT(p, '@'), j FROM scaled;
                """;
        new Repairs(
                        ServerPair.of(server),
                        """
                CREATE TABLE checked (id INT PRIMARY KEY, e VARCHAR(20) NOT NULL UNIQUE, j JSON, CHECK (e LIKE '%@%'));
                CREATE TABLE scaled (id INT PRIMARY KEY, p INT NOT NULL UNIQUE, j JSON, k INT AS (p * 10) STORED);
                CREATE TABLE folded (id INT PRIMARY KEY, p INT, j JSON, UNIQUE ((IFNULL(p, 0))));
                """,
                        fill.replace("ROWS", "(1, 1, '[1]'), (2, 2, '[2]'), (3, 0, NULL)"),
                        fill.replace("ROWS", "(1, 2, '[1]'), (2, 1, '[2]'), (3, 0, NULL)"))
                .checkEqual();
    }

    @EachServer
    void aStoredValueOfAnotherTimeZoneIsNotComputedAgain(Server server) {
        String insert = "SET time_zone = '+08:00'; INSERT INTO t (id, p, t) VALUES ";
        new Repairs(
                        ServerPair.of(server),
                        "CREATE TABLE t (id INT PRIMARY KEY, p INT UNIQUE, t TIMESTAMP NULL, d DATE AS (DATE(t)) STORED)",
                        insert + "(1, 1, '2030-01-02 01:00'), (2, 2, '2030-01-02 01:00'), (3, 3, '2030-01-02 01:00'),"
                                + " (4, 4, '2030-01-02 12:00'), (5, 5, NULL)",
                        insert + "(1, 2, '2030-01-02 01:00'), (2, 1, '2030-01-02 01:00')")
                .withholding(Map.of("t", "column d in UTC"))
                .check(sides -> assertThat(
                                sides.target().queryColumn("SELECT CONCAT_WS(' ', id, d) FROM t ORDER BY id"))
                        .containsExactly("1 2030-01-02", "2 2030-01-02", "4 2030-01-02", "5"));
    }

    @EachServer
    void aUniqueGeneratedValueIsForeseenAsTheTargetStoresIt(Server server) {
        new Repairs(ServerPair.of(server), """
                CREATE TABLE summed (id INT PRIMARY KEY, v INT, ig INT, g INT AS (v + ig) STORED, UNIQUE (g));
                """, """
                INSERT INTO summed (id, v, ig) VALUES (1, 2, 100), (2, 2, 0);
                CREATE TABLE dated (id INT PRIMARY KEY, t DATETIME);
                INSERT INTO dated VALUES (1, '2030-01-01 10:00'), (2, '2030-01-02 10:00');
                """, """
                INSERT INTO summed (id, v, ig) VALUES (1, 1, 0), (2, 2, 0);
                CREATE TABLE dated (id INT PRIMARY KEY, t DATETIME, l DATE AS (t) STORED, UNIQUE (l));
                INSERT INTO dated (id, t) VALUES (1, '2030-01-02 10:00'), (2, '2030-01-01 10:00');
                """)
                .with(builder -> builder.rule(TableRule.on("*.summed").ignoreColumns("ig")))
                .withholding(Map.of("summed", "holds a unique value"))
                .check(sides -> assertThat(sides.target().queryColumn("SELECT DAY(l) FROM dated ORDER BY id"))
                        .containsExactly("1", "2"));
    }

    @EachServer
    void copiesOfADocumentAreCountedAsTheyWereSeen(Server server) {
        new Repairs(
                        ServerPair.of(server),
                        "CREATE TABLE t (doc JSON); INSERT INTO t VALUES ('{\"a\": 1}')",
                        "INSERT INTO t VALUES ('{\"a\": 1.0}')",
                        "")
                .check(sides -> assertThat(sides.target().queryLong("SELECT COUNT(*) FROM t"))
                        .isEqualTo(2));
    }
}
