package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RepairUniqueValuesTest {
    @EachServer
    void valuesMoveInChainsAndCyclesAsTheServerComparesThem(Server server) {
        new Repairs(ServerPair.of(server), Repairs.numbers("seq", 1) + """
                CREATE TABLE full_enum (id INT PRIMARY KEY, e ENUM('a', 'b') NOT NULL UNIQUE);
                CREATE TABLE checked (id INT PRIMARY KEY, n TINYINT NOT NULL UNIQUE, CHECK (n BETWEEN 1 AND 3));
                CREATE TABLE by_case (id INT PRIMARY KEY, s VARCHAR(9) CHARACTER SET latin1 NOT NULL UNIQUE);
                CREATE TABLE by_prefix (id INT PRIMARY KEY, s TEXT NOT NULL, UNIQUE (s(3)));
                CREATE TABLE by_generated (id INT PRIMARY KEY, n INT, g INT AS (n DIV 10) STORED, UNIQUE (g));
                CREATE TABLE by_pair (k VARCHAR(5) PRIMARY KEY, a INT, b DATE, UNIQUE (a, b));
                CREATE TABLE with_null (id INT PRIMARY KEY, n INT UNIQUE);
                CREATE TABLE isam (id INT PRIMARY KEY, n TINYINT NOT NULL UNIQUE, s CHAR(4) NOT NULL UNIQUE) ENGINE = MyISAM;
                CREATE TABLE with_json (id INT PRIMARY KEY, n INT UNIQUE, doc JSON);
                INSERT INTO with_json SELECT n, NULL, JSON_ARRAY(n / 7e0 + 90, 11 / (n + 13e0), DATE '2030-01-01') FROM seq;
                CREATE TABLE child (id INT PRIMARY KEY, n TINYINT, FOREIGN KEY (n) REFERENCES checked (n)
                  ON DELETE CASCADE ON UPDATE CASCADE);
                SET foreign_key_checks = 0;
                INSERT INTO child VALUES (1, 1), (2, 2), (3, 3);
                """, """
                INSERT INTO full_enum VALUES (1, 'a'), (2, 'b');
                INSERT INTO checked VALUES (1, 1), (2, 2), (3, 3);
                INSERT INTO by_case VALUES (1, 'é'), (2, 'b'), (3, 'c');
                INSERT INTO by_prefix VALUES (1, 'a%_ one'), (2, 'é!b two'), (3, 'x');
                INSERT INTO by_generated (id, n) VALUES (1, 10), (2, 20), (3, 30);
                INSERT INTO by_pair VALUES ('p', 1, '2030-01-01'), ('q', 1, '2030-01-02'), ('r', 2, '2030-01-02');
                INSERT INTO with_null VALUES (1, 1), (2, 2), (3, NULL), (4, 4);
                INSERT INTO isam VALUES (1, 1, 'a'), (2, 2, 'b'), (3, 3, 'c');
                UPDATE with_json SET n = id;
                """, """
                INSERT INTO full_enum VALUES (1, 'b'), (2, 'a');
                INSERT INTO checked VALUES (1, 2), (2, 3), (3, 1);
                INSERT INTO by_case VALUES (1, 'B '), (2, 'E'), (4, 'C');
                INSERT INTO by_prefix VALUES (1, 'É!B other'), (2, 'X '), (3, 'A%_ other');
                INSERT INTO by_generated (id, n) VALUES (1, 21), (2, 32), (3, 13);
                INSERT INTO by_pair VALUES ('P', 2, '2030-01-02'), ('q', 1, '2030-01-01'), ('R', 1, '2030-01-02');
                INSERT INTO with_null VALUES (1, NULL), (2, 1), (3, 4), (5, 2);
                INSERT INTO isam VALUES (1, 2, 'C'), (2, 3, 'A'), (3, 1, 'B');
                UPDATE with_json SET n = 9 - id;
                """).checkEqual();
    }

    @EachServer
    void valuesOfExpressionsMoveToo(Server server) {
        assumeTrue(server.flavor() == Flavor.MYSQL8 || server.flavor() == Flavor.MYSQL9);
        new Repairs(ServerPair.of(server), """
                CREATE TABLE folded (id INT PRIMARY KEY, s VARCHAR(9) COLLATE utf8mb4_bin,
                  UNIQUE ((LOWER(REPLACE(s, '''', 'é')))));
                CREATE TABLE tagged (id INT PRIMARY KEY, doc JSON, UNIQUE ((CAST(doc->'$.tags' AS UNSIGNED ARRAY))));
                """, """
                INSERT INTO folded VALUES (1, 'a'''), (2, 'b');
                INSERT INTO tagged VALUES (1, '{"tags": [1, 2]}'), (2, '{"tags": [3]}'), (3, '{"tags": [4]}');
                """, """
                INSERT INTO folded VALUES (1, 'B'), (2, 'AÉ');
                INSERT INTO tagged VALUES (1, '{"tags": [3, 4]}'), (2, '{"tags": [1]}'), (3, '{"tags": [2]}');
                """).checkEqual();
    }

    @EachServer
    void aRowInACycleKeepsEveryUncomparedValue(Server server) {
        String others = "SELECT f + 0e0, d, m, HEX(b), e + 0, s + 0, y, CONCAT(dt), CONCAT(ts), CONCAT(t), HEX(l),"
                + " SHA2(big, 256), j, HEX(g), touched, n FROM wide ORDER BY id";
        List<List<List<String>>> before = new ArrayList<>();
        new Repairs(ServerPair.of(server), sides -> {
                    sides.execute("""
                            SET sql_mode = 'ALLOW_INVALID_DATES';
                            CREATE TABLE wide (id INT PRIMARY KEY, u DECIMAL(3) NOT NULL, f FLOAT, d DOUBLE, m DECIMAL(65, 30),
                              b BIT(64), e ENUM('2', '1'), s SET('4', '2', '1'), y YEAR, dt DATETIME(6),
                              ts TIMESTAMP(3) NULL, t TIME(2), l VARCHAR(5) CHARACTER SET latin1, big LONGBLOB, j JSON,
                              g GEOMETRY, touched TIMESTAMP NOT NULL DEFAULT '2001-01-01' ON UPDATE CURRENT_TIMESTAMP,
                              n INT, hidden INT AS (u + n) VIRTUAL, UNIQUE (u, n), UNIQUE (hidden));
                            """);
                    sides.source()
                            .execute("INSERT INTO wide (id, u, n) VALUES (1, 2, 0), (2, 1, 0), (3, 4, 0), (4, 3, 0)");
                    sides.target().execute("""
                            SET sql_mode = 'ALLOW_INVALID_DATES';
                            INSERT INTO wide (id, u, f, d, m, b, e, s, y, dt, ts, t, l, big, j, g, n) SELECT id, id,
                              0.1, -1.2345678901234567e-100, -99999999999999999999999999999999999.000000000000000000000000000001,
                              x'FFFFFFFFFFFFFFFE', 'wrong', '1', 0, '2029-02-30 01:02:03.000004', '0000-00-00',
                              '-838:59:58.99', _latin1 x'81E9', REPEAT(x'00FF', 100000), '{"a": [1, 0.5, "é"]}', POINT(1, 2), 7
                              FROM (SELECT 1 id UNION SELECT 2) two;
                            INSERT INTO wide (id, u, n) VALUES (3, 3, 7), (4, 4, 7);
                            """);
                    before.add(0, sides.target().query(others));
                })
                .with(builder -> builder.rule(TableRule.on("*.*")
                        .ignoreColumns("f d m b e s y dt ts t l big j g touched n hidden".split(" "))))
                .check(sides -> assertThat(sides.target().query(others)).isEqualTo(before.get(0)));
    }

    @EachServer
    void aNewerWriteLeavesTheRestOfItsCycleAsItWas(Server server) {
        String copy = "; INSERT INTO parked SELECT *, NULL FROM ring";
        new Repairs(
                        ServerPair.of(server),
                        "CREATE TABLE ring (id INT PRIMARY KEY, u INT NOT NULL UNIQUE, v INT);"
                                + "CREATE TABLE parked LIKE ring; ALTER TABLE parked ADD doc JSON",
                        "INSERT INTO ring VALUES (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 4, 0), (5, 5, 0), (6, 6, 0)"
                                + copy,
                        "INSERT INTO ring VALUES (1, 2, 0), (2, 3, 0), (3, 4, 0), (4, 1, 0), (5, 6, 0), (6, 5, 0)"
                                + copy)
                .meanwhile("UPDATE ring SET v = 9 WHERE id = 3; UPDATE parked SET v = 9 WHERE id = 3", 8)
                .check(sides -> assertThat(sides.target()
                                .queryColumn("SELECT CONCAT(u, v) FROM ring JOIN parked USING (id, u, v) ORDER BY id"))
                        .containsExactly("20", "30", "49", "10", "50", "60"));
    }

    @Test
    void aValueThatStaysTakenWithholdsAllWhoWaitForIt() {
        new Repairs(ServerPair.of(Servers.defaultServer()), """
                CREATE TABLE ranged (id INT PRIMARY KEY, u INT NOT NULL UNIQUE);
                CREATE TABLE isam (id INT PRIMARY KEY, u ENUM('1', '2', '3', '4', '5') NOT NULL UNIQUE) ENGINE = MyISAM;
                """, """
                INSERT INTO ranged VALUES (1, 10), (2, 20), (3, 30), (4, 40);
                INSERT INTO isam VALUES (1, 1), (2, 2), (3, 3), (4, 4), (5, 5);
                """, """
                INSERT INTO ranged VALUES (1, 20), (2, 30), (4, 41), (100, 10);
                INSERT INTO isam VALUES (1, 2), (2, 1), (3, 4), (4, 5);
                """)
                .with(builder -> builder.rule(TableRule.on("*.*").range("id < 100")))
                .withholding(Map.of("ranged", "holds a unique value", "isam", "no transactions"))
                .check(sides -> {
                    assertThat(sides.target().queryColumn("SELECT u FROM ranged ORDER BY id"))
                            .containsExactly("20", "30", "40", "10");
                    assertThat(sides.target().queryColumn("SELECT u FROM isam ORDER BY id"))
                            .containsExactly("2", "1", "3", "4", "5");
                });
    }

    @EachServer
    void aSystemVersionedTableKeepsItsKeysApartFromItsHistory(Server server) {
        assumeTrue(server.flavor() == Flavor.MARIA);
        new Repairs(
                        ServerPair.of(server),
                        """
                        CREATE TABLE implicit (id INT PRIMARY KEY, u INT UNIQUE) WITH SYSTEM VERSIONING;
                        CREATE TABLE named (id INT PRIMARY KEY, u INT UNIQUE, s TIMESTAMP(6) AS ROW START,
                          e TIMESTAMP(6) AS ROW END, PERIOD FOR SYSTEM_TIME (s, e)) WITH SYSTEM VERSIONING;
                        """,
                        "INSERT INTO implicit VALUES (1, 1), (2, 2), (3, 3); INSERT INTO named (id, u) SELECT * FROM implicit",
                        "INSERT INTO implicit VALUES (1, 2), (2, 1), (4, 3); INSERT INTO named (id, u) SELECT * FROM implicit")
                .with(builder -> builder.rule(TableRule.on("*.named").ignoreColumns("s", "e")))
                .check(sides -> assertThat(sides.target().queryColumn("SELECT u FROM named ORDER BY id"))
                        .containsExactly("1", "2", "3"));
    }

    @Test
    void twoKeysShuffledAtRandomAreSortedOut() {
        Random random = new Random(7);
        new Repairs(
                        ServerPair.of(Servers.defaultServer()),
                        "CREATE TABLE t (id INT PRIMARY KEY, a INT NOT NULL UNIQUE, b INT NOT NULL UNIQUE)",
                        shuffled(random),
                        shuffled(random))
                .checkEqual();
    }

    private static String shuffled(Random random) {
        List<List<Integer>> columns = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            columns.add(new ArrayList<>(IntStream.range(0, 320).boxed().toList()));
            Collections.shuffle(columns.get(i), random);
        }
        StringJoiner rows = new StringJoiner(", ", "INSERT INTO t VALUES ", "");
        for (int i = 0; i < 300; i++) {
            rows.add("(%d, %d, %d)"
                    .formatted(
                            columns.get(0).get(i),
                            columns.get(1).get(i),
                            columns.get(2).get(i)));
        }
        return rows.toString();
    }
}
