package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffResult;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;

/** Global settings that cut, pad or shift what a careless session reads and writes. */
class ServerSettingsTest {
    private static final String SMALL_PACKETS = "max_allowed_packet = 1048576";
    private static final String LARGE_VALUES = """
            CREATE TABLE scan (id INT PRIMARY KEY, image LONGBLOB, words LONGTEXT CHARACTER SET latin1, pages INT);
            INSERT INTO scan VALUES (1, REPEAT(x'00FF27', 500000), REPEAT('é', 1500000), 1);
            INSERT INTO scan SELECT 2, image, words, 2 FROM scan;
            """;

    @TempDir
    Path output;

    @EachServer
    void hostileDefaultsChangeNoResultAndNoRepair(Server plain) {
        try (Server odd = plain.installation().start();
                Sides sides = Sides.on(new ServerPair(plain, odd))) {
            sides.execute("""
                    CREATE TABLE visit (id INT PRIMARY KEY, at TIMESTAMP NULL, code CHAR(8), path VARCHAR(40), ratio DECIMAL(9, 4));
                    INSERT INTO visit VALUES (1, '2029-01-01 00:00:00', 'a', 'c:\\\\new', 0.1), (2, '2029-06-01 12:00:00', '', '', NULL),
                      (3, '1970-01-01 00:00:01', 'b', 'größe "x"', 3), (4, NULL, NULL, NULL, 4);
                    """);
            sides.target()
                    .execute(
                            "DELETE FROM visit WHERE id = 3; UPDATE visit SET at = at + INTERVAL 330 MINUTE, path = 'x' WHERE id = 1");
            var truth = Oracle.read(sides);
            List<String> hostile = List.of(
                    "time_zone = '+05:30'",
                    "sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH,TRADITIONAL'",
                    "group_concat_max_len = 4",
                    "max_error_count = 0",
                    "sql_select_limit = 1",
                    "sql_buffer_result = 1",
                    "sql_safe_updates = 1",
                    "autocommit = 0",
                    "character_set_server = latin1");
            under(odd, hostile, () -> {
                DiffResult result = Sides.run(sides.builder().outputFolder(output));
                Agreement.check(result, truth);
                sides.applyFixFiles(result);
                Sides.run(sides.builder()).requireEqual();
                return result;
            });
            Agreement.checkIdentical(Oracle.read(sides));
        }
    }

    @EachServer
    void valuesAboveThePacketLimitAreComparedAndNeverTruncated(Server roomy) {
        try (Server tight = roomy.installation().start()) {
            repairsFromATightSource(new ServerPair(tight, roomy));
            harmsNothingOnATightTarget(new ServerPair(roomy, tight));
        }
    }

    @EachServer
    void generatedKeyThatTheCatalogIsToldToHideIsCompared(Server server) {
        assumeTrue(server.flavor() == Flavor.MYSQL8 || server.flavor() == Flavor.MYSQL9);
        try (Sides sides = Sides.on(ServerPair.of(server))) {
            sides.execute(
                    "SET sql_generate_invisible_primary_key = 1; CREATE TABLE t (v INT); INSERT INTO t VALUES (7)");
            sides.target().execute("UPDATE t SET my_row_id = 2");
            // The server is shared, so only these sessions start with the setting.
            String hiding = "&sessionVariables=show_gipk_in_create_table_and_information_schema=0";
            DiffResult result = Sides.run(Diff.builder()
                    .source(sides.source().jdbcUrl() + hiding)
                    .target(sides.target().jdbcUrl() + hiding));
            assertThat(result.counts()).isEqualTo(new Counts(1, 1, 1, 1, 0, 0, 0));
        }
    }

    @EachServer
    void clockThatCannotBeSetStopsOnlyARangeThatReadsIt(Server plain) {
        assumeTrue(plain.flavor() == Flavor.MARIA);
        try (Server secure = plain.installation().start("--secure-timestamp=SUPER");
                Sides sides = Sides.on(ServerPair.of(secure))) {
            sides.execute("CREATE TABLE t (at DATETIME PRIMARY KEY); INSERT INTO t VALUES ('2020-01-01')");
            Endpoint reader = secure.newAccount("SELECT ON *.*");
            TableRule moving = TableRule.on("*.t").range("at < NOW()");
            Sides.run(sides.builder().rule(moving)).requireEqual();
            Sides.run(sides.builder(reader, reader).rule(TableRule.on("*.t").range("UNIX_TIMESTAMP(at) > 0")))
                    .requireEqual();
            assertThatThrownBy(() -> Sides.run(sides.builder(reader, reader).rule(moving)))
                    .hasMessageContainingAll("secure_timestamp", "literal");
        }
    }

    @EachServer
    void byteWithNoCharacterAboveThePacketLimitEqualsNothingElse(Server server) {
        try (Server tight = server.installation().start();
                Sides sides = Sides.on(new ServerPair(tight, server))) {
            String rows =
                    "INSERT INTO t VALUES (1, %s), (2, CONCAT(REPEAT('a', 1500000), '?', %s)), (3, CONCAT(REPEAT('a', 1500000), '?'))";
            sides.source()
                    .execute(
                            "CREATE TABLE t (id INT PRIMARY KEY, words LONGTEXT CHARSET cp1251)",
                            "SET sql_mode = ''; "
                                    + rows.formatted("CONCAT(REPEAT('a', 1500000), _binary x'98')", "_binary x'98'"));
            sides.target()
                    .execute(
                            "CREATE TABLE t (id INT PRIMARY KEY, words LONGTEXT CHARSET utf8mb4)",
                            rows.formatted("NULL", "'?'"));

            DiffResult result = compareUnderSmallPackets(sides, tight);

            assertThat(result.counts()).isEqualTo(new Counts(3, 3, 0, 0, 2, 0, 0));
            assertThat(sides.table(result, "t").repairs().withheld().values()).containsExactly(2L);
        }
    }

    private void repairsFromATightSource(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            sides.execute(LARGE_VALUES);
            compareUnderSmallPackets(sides, pair.source()).requireEqual();
            sides.target()
                    .execute(
                            "UPDATE scan SET words = INSERT(words, 1500000, 1, 'e') WHERE id = 1; DELETE FROM scan WHERE id = 2");
            DiffResult result = compareUnderSmallPackets(sides, pair.source());
            Agreement.check(result, Oracle.read(sides));
            sides.applyFixFiles(result);
            Agreement.checkIdentical(Oracle.read(sides));
        }
    }

    /** No SQL statement can store a value that is larger than the limit, so that repair must be withheld. */
    private void harmsNothingOnATightTarget(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            sides.execute(LARGE_VALUES);
            sides.target()
                    .execute(
                            "UPDATE scan SET pages = 9 WHERE id = 1; UPDATE scan SET image = INSERT(image, 1500000, 1, 'x') WHERE id = 2");
            DiffResult result = compareUnderSmallPackets(sides, pair.target());
            Agreement.check(result, Oracle.read(sides));
            under(pair.target(), List.of(SMALL_PACKETS), () -> {
                sides.applyFixFiles(result);
                return result;
            });
            assertThat(sides.table(result, "scan").repairs().withheld().values())
                    .containsExactly(1L);
            assertThat(sides.target().query("SELECT pages, LENGTH(image), LENGTH(words) FROM scan ORDER BY id"))
                    .containsExactly(List.of("1", "1500000", "1500000"), List.of("2", "1500000", "1500000"));
        }
    }

    private DiffResult compareUnderSmallPackets(Sides sides, Server tight) {
        return under(
                tight, List.of(SMALL_PACKETS), () -> Sides.run(sides.builder().outputFolder(output)));
    }

    private static <T> T under(Server server, List<String> globals, Supplier<T> work) {
        globals.forEach(setting -> server.execute("SET GLOBAL " + setting));
        try {
            return work.get();
        } finally {
            globals.forEach(setting -> server.execute("SET GLOBAL " + setting.replaceAll("=.*", "= DEFAULT")));
        }
    }
}
