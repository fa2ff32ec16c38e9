package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RepairValuesTest {
    /** The source's type, the target's, a value that just fits, one that does not, and the reason. */
    private static final List<List<String>> NARROWER =
            """
            INT | TINYINT | -128 | 128 | size
            BIGINT | INT UNSIGNED | 4294967295 | -1 | size
            INT | INT NOT NULL | 0 | NULL | NULL
            INT | YEAR | 1901 | 69 | size
            BIT(9) | BIT(8) | 255 | 256 | size
            DECIMAL(9, 3) | DECIMAL(5, 2) | -999.99 | 1.005 | round
            DECIMAL(9, 3) | INT | 7 | 7.5 | round
            DOUBLE | FLOAT | 0.5 | 0.1 | round
            DOUBLE | DOUBLE(6, 2) | -12.25 | 0.125 | round
            DATETIME(6) | DATETIME(3) | '2030-01-01 00:00:00.123' | '2030-01-01 00:00:00.1234' | round
            DATETIME | DATE | '2030-01-01' | '2030-01-01 00:00:01' | round
            DATETIME | TIMESTAMP NULL | '2038-01-19 03:14:07' | '1969-12-31' | size
            TIME(2) | TIME | '-10:00:00' | '10:00:00.5' | round
            VARCHAR(9) | VARCHAR(3) | 'ééé' | 'abc ' | short
            VARCHAR(9) | CHAR(9) | ' a' | 'a ' | padding
            TEXT | TINYTEXT | REPEAT('é', 127) | REPEAT('é', 128) | short
            VARCHAR(9) | VARCHAR(9) CHARACTER SET latin1 | '€' | 'ł' | character
            VARCHAR(9) | VARCHAR(9) CHARACTER SET utf8 | '語' | '🍋' | character
            VARCHAR(9) | VARCHAR(9) CHARACTER SET sjis | '語' | 'é' | character
            VARBINARY(9) | BINARY(2) | x'0000' | x'01' | padding
            VARCHAR(9) | ENUM('a', 'b') | 'b' | 'B' | label
            SET('a', 'b') | SET('b', 'a') | 'a' | 'a,b' | label
            VARCHAR(9) | INT | '-7' | '007' | type
            VARCHAR(20) | DATE | '2030-01-02' | '2030-1-2' | type
            GEOMETRY | POINT | POINT(1, 2) | LINESTRING(POINT(0, 0), POINT(1, 1)) | type
            """.lines().map(line -> List.of(line.split(" \\| "))).toList();

    @EachServer
    void aValueThatTheTargetWouldAlterIsWithheldAndOneThatFitsIsWritten(Server server) {
        StringBuilder source = new StringBuilder();
        StringBuilder target = new StringBuilder();
        Map<String, String> reasons = new HashMap<>();
        for (List<String> types : NARROWER) {
            String table = "t" + reasons.size();
            String create = "CREATE TABLE " + table + " (id INT PRIMARY KEY, v %s);";
            source.append(create.formatted(types.get(0)))
                    .append("INSERT INTO %s VALUES (1, %s), (2, %s);".formatted(table, types.get(2), types.get(3)));
            target.append(create.formatted(types.get(1)));
            reasons.put(table, types.get(4));
        }
        new Repairs(ServerPair.of(server), "", source.toString(), target.toString())
                .withholding(reasons)
                .check(sides -> assertThat(sides.target()
                                .queryColumn(reasons.keySet().stream()
                                        .map(table -> "SELECT GROUP_CONCAT(id) FROM " + table)
                                        .collect(Collectors.joining(" UNION "))))
                        .containsExactly("1"));
    }

    @EachPair
    void jsonNumbersArriveExactlyOrNotAtAll(ServerPair pair) {
        String doubles = new Random(3)
                .doubles(60, -180, 180)
                .mapToObj(value -> value + "e0")
                .collect(Collectors.joining(", "));
        boolean narrower =
                pair.source().flavor() == Flavor.MARIA && pair.target().flavor() != Flavor.MARIA;
        new Repairs(
                        pair,
                        "CREATE TABLE fits (id INT PRIMARY KEY, doc JSON); CREATE TABLE wide LIKE fits",
                        """
                INSERT INTO fits VALUES (1, JSON_OBJECT('a "b".é', JSON_ARRAY(%s))), (2, '1.5e300'),
                  (3, '[18446744073709551615, -9223372036854775808]');
                INSERT INTO wide VALUES (1, '[18446744073709551617]'), (2, '0.12345678901234567890123'), (3, '{"a": 1, "a": 2}');
                """.formatted(doubles),
                        "INSERT INTO fits VALUES (2, '1')")
                .withholding(narrower ? Map.of("wide", "JSON document") : Map.of())
                .check(sides -> assertThat(sides.target().queryLong("SELECT COUNT(*) FROM wide"))
                        .isEqualTo(narrower ? 0 : 3));
    }

    @EachServer
    void whatTheServerWouldSetByItselfIsPinnedOrLeftOut(Server server) {
        new Repairs(
                        ServerPair.of(server),
                        """
                CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, e ENUM('a', 'b'), v INT, twice INT AS (v * 2) STORED,
                  seen DATETIME DEFAULT '2001-01-01' ON UPDATE CURRENT_TIMESTAMP);
                CREATE TABLE needy (id INT PRIMARY KEY, v INT, seen INT NOT NULL);
                """,
                        """
                SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
                INSERT INTO t (id, e, v) VALUES (0, 'a', 1), (1, 'wrong', 2), (2, 'wrong', 3);
                INSERT INTO needy VALUES (1, 1, 1), (2, 2, 2);
                """,
                        "INSERT INTO t (id, e, v, seen) VALUES (1, 'b', 0, '2002-02-02'); INSERT INTO needy VALUES (1, 0, 9)")
                .with(builder -> builder.rule(TableRule.on("*.*").ignoreColumns("seen")))
                .withholding(Map.of("needy", "seen is not compared and has no default"))
                .check(sides -> {
                    assertThat(sides.target().queryColumn("SELECT CONCAT_WS(' ', id, e + 0, twice, YEAR(seen)) FROM t"))
                            .containsExactly("0 1 2 2001", "1 0 4 2002", "2 0 6 2001");
                    assertThat(sides.target().query("SELECT * FROM needy")).containsExactly(List.of("1", "1", "9"));
                });
    }

    @Test
    void aValueUpToThePacketLimitGoesInPiecesAndALargerOneIsWithheld() {
        try (Server small = Servers.dedicated("--max-allowed-packet=1M")) {
            new Repairs(
                            new ServerPair(Servers.defaultServer(), small),
                            "CREATE TABLE t (id INT PRIMARY KEY, b LONGBLOB, s LONGTEXT, j JSON)",
                            """
                            INSERT INTO t SELECT n, REPEAT(x'005C', 524288), REPEAT('é', 524000), JSON_ARRAY(REPEAT('語', 300000))
                              FROM (SELECT 1 n UNION SELECT 2) two;
                            INSERT INTO t VALUES (3, REPEAT('x', 1048577), '', NULL);
                            """,
                            "INSERT INTO t VALUES (1, REPEAT('y', 1000000), '', NULL)")
                    .withholding(Map.of("t", "max_allowed_packet"))
                    .check(sides -> assertThat(sides.target().queryColumn("SELECT LENGTH(b) + LENGTH(s) FROM t"))
                            .containsExactly("2096576", "2096576"));
        }
    }

    @EachServer
    void namesAndValuesStayText(Server server) {
        String names = """
                CREATE TABLE `../a;\n-- end\nDELIMITER x` (`k\\` VARCHAR(20) PRIMARY KEY, `'"(,;\nv` TEXT);
                CREATE TABLE `語 ``\\g` (`-- v` VARCHAR(20));
                """;
        new Repairs(ServerPair.of(server), names, """
                INSERT INTO `../a;\n-- end\nDELIMITER x` VALUES ('a), (b', '";`'), ('`', '-- x'), ('*/', '/*');
                INSERT INTO `語 ``\\g` VALUES ('";');
                """, """
                INSERT INTO `../a;\n-- end\nDELIMITER x` VALUES ('`', ';'), ('#', '');
                INSERT INTO `語 ``\\g` VALUES ('"'), ('`;'), ('/*'), ('\\\\q'), ('a\\nb;'), ('#'), ('''');
                """).checkEqual();
    }
}
