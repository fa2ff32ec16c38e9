package io.syncdiff.live;

import static io.syncdiff.live.Runs.pair;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.TableRule;
import io.syncdiff.live.stream.Bookmark;
import io.syncdiff.live.stream.FileOffset;
import io.syncdiff.live.stream.Position;
import io.syncdiff.model.Key;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Poll;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that goes on from a checkpoint misses no change, however it was made. Nothing copies the source here. */
class SecondRunTest {
    private static final String TABLE =
            "CREATE TABLE t (id INT PRIMARY KEY, v INT); INSERT INTO t VALUES (1, 0), (2, 0)";

    private final List<String> found = new ArrayList<>();
    private Schema source;
    private Schema target;

    @TempDir
    Path folder;

    @BeforeEach
    void createSchemas() {
        source = Logged.first().newSchema();
        target = pair().replica().newSchema();
    }

    @AfterEach
    void dropSchemas() {
        source.close();
        target.close();
    }

    @Test
    void onlyChangedRowsAreReadAndUnloggedWritesNeedARescan() {
        verifyOnce(TABLE);
        source.execute("UPDATE t SET v = 1 WHERE id = 1");
        target.execute("UPDATE t SET v = 1 WHERE id = 1; SET sql_log_bin = 0; UPDATE t SET v = 9 WHERE id = 2");
        LiveResult result = again();
        assertThat(result.verdict()).isEqualTo(Verdict.EQUAL);
        assertThat(result.result().counts().sourceRows()).isEqualTo(1);
        assertThat(result.result().notes()).anyMatch(note -> note.contains("sql_log_bin=0"));
        assertThat(Runs.run(live(comparison()).rescan(true)).verdict()).isEqualTo(Verdict.DIFFERENT);
        assertThat(again().verdict()).as("a confirmed difference is kept").isEqualTo(Verdict.DIFFERENT);
    }

    @Test
    void cascadesStatementsTruncationAndTablesWithNoKeyAreScanned() {
        verifyOnce("""
                CREATE TABLE top (id INT PRIMARY KEY, v INT);
                CREATE TABLE middle (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES top (id) ON DELETE CASCADE);
                CREATE TABLE child (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES middle (id) ON DELETE CASCADE);
                CREATE TABLE bag (v INT); CREATE TABLE emptied (id INT PRIMARY KEY);
                INSERT INTO top VALUES (1, 0); INSERT INTO middle VALUES (1); INSERT INTO child VALUES (1);
                INSERT INTO emptied VALUES (1); INSERT INTO bag VALUES (5);""" + TABLE);
        source.execute("UPDATE top SET v = 1");
        assertThat(again().scanned()).isEmpty();
        source.execute("DELETE FROM top; INSERT INTO bag VALUES (5); TRUNCATE emptied");
        assertThat(again().scanned()).map(TableName::table).containsExactly("bag", "child", "emptied");
        assertThat(found).containsExactly("Missing bag [5]", "Extra child [1]", "Extra emptied [1]");
        source.execute("SET binlog_format = STATEMENT; UPDATE t SET v = 1 WHERE id = 2");
        again();
        assertThat(found).contains("Changed t [2]");
    }

    @Test
    void gapInTheLogAndTooManyChangesAreScanned() {
        verifyOnce(TABLE);
        source.execute("SET binlog_row_image = MINIMAL; UPDATE t SET v = 1 WHERE id = 1");
        assertThat(again().result().notes()).anyMatch(note -> note.contains("scanned again"));
        assertThat(found).containsExactly("Changed t [1]");
        source.execute("UPDATE t SET v = 0; INSERT INTO t VALUES (3, 0), (4, 0), (5, 0), (6, 0)");
        target.execute("INSERT INTO t VALUES (3, 0), (4, 0), (5, 0)");
        found.clear();
        assertThat(Runs.run(live(comparison()).maxSuspects(2)).scanned()).hasSize(1);
        assertThat(found).containsExactly("Missing t [6]");
    }

    @Test
    void otherSettingsOrARangeThatMovesWithTimeAreScanned() {
        source.execute(TABLE, "UPDATE t SET v = 1");
        target.execute(TABLE);
        assertThat(Runs.run(live(comparison().rule(TableRule.on("*.t").ignoreColumns("v"))))
                        .verdict())
                .isEqualTo(Verdict.EQUAL);
        assertThat(again().result().counts().changed()).isEqualTo(2);
        for (int run = 0; run < 2; run++) {
            assertThat(Runs.run(live(comparison().rule(TableRule.on("*.t").range("id < YEAR(NOW())"))))
                            .scanned())
                    .hasSize(1);
        }
    }

    @Test
    void purgedOrResetLogAndDamagedCheckpointAreScannedWithTheReason() throws IOException {
        verifyOnce(TABLE);
        Server server = source.server();
        server.execute("FLUSH BINARY LOGS");
        Poll.until("the old logs are gone", () -> {
            server.execute("PURGE BINARY LOGS TO '" + ((FileOffset) Logged.end(server)).file() + "'");
            return server.query("SHOW BINARY LOGS").size() == 1;
        });
        assertScansBecause("purged or reset");

        String reset = Logged.isModern(server) ? "RESET BINARY LOGS AND GTIDS" : "RESET MASTER";
        server.execute(reset);
        again();
        long second = server.queryLong("SELECT UNIX_TIMESTAMP()");
        Poll.until("a second has passed", () -> server.queryLong("SELECT UNIX_TIMESTAMP()") > second);
        source.execute(reset, "INSERT INTO t VALUES (3, 0); DELETE FROM t WHERE id = 3");
        assertScansBecause("purged or reset");

        Path file = folder.resolve("checkpoint/live.pb.zst");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
        assertScansBecause("damaged");
    }

    @Test
    void keysOfEveryTypeAreTakenFromTheLogInTheBytesThatTheEngineReads() {
        List<String[]> keys = new ArrayList<>(List.of(new String[][] {
            {"BIGINT UNSIGNED", "BIGINT UNSIGNED", "18446744073709551615"},
            {"TINYINT", "DECIMAL(9,2)", "-128"},
            {"INT(6) ZEROFILL", "VARCHAR(9)", "7"},
            {"DECIMAL(20,3)", "DECIMAL(22,5)", "-0.5"},
            {"FLOAT", "FLOAT", "0.1"},
            {"BIT(9)", "BIT(9)", "257"},
            {"YEAR", "YEAR", "2020"},
            {"DATE", "DATETIME(3)", "'2020-02-29'"},
            {"TIMESTAMP(2)", "DATETIME(6)", "'2020-02-29 01:02:03.04'"},
            {"TIME", "TIME(1)", "'-01:00:00'"},
            {"CHAR(9)", "CHAR(9)", "'😀 '"},
            {"VARCHAR(9) CHARSET latin1", "VARCHAR(9)", "'é€'"},
            {"VARCHAR(9) CHARSET sjis", "VARCHAR(9) CHARSET sjis", "'日本'"},
            {"BINARY(4)", "BINARY(4)", "x'ff00'"},
            {"ENUM('a', 'é')", "ENUM('é', 'a')", "'é'"},
            {"SET('a', 'b')", "SET('a', 'b')", "'a,b'"}
        }));
        if (source.server().flavor() == Flavor.MARIA) {
            keys.add(new String[] {"UUID", "UUID", "'123e4567-e89b-12d3-a456-426655440000'"});
        }
        StringBuilder changes = new StringBuilder();
        for (int i = 0; i < keys.size(); i++) {
            String table =
                    "CREATE TABLE t%d (n INT, k %s NOT NULL, v INT, PRIMARY KEY (k, n)); INSERT INTO t%1$d VALUES (1, %s, 0)";
            source.execute(table.formatted(i, keys.get(i)[0], keys.get(i)[2]));
            target.execute(table.formatted(i, keys.get(i)[1], keys.get(i)[2]));
            changes.append("UPDATE t").append(i).append(" SET v = 1;");
        }
        assertThat(again().result().counts().differences()).isZero();
        for (Schema side : List.of(source, target)) {
            side.execute(changes.toString());
            LiveResult result = again();
            assertThat(result.scanned()).isEmpty();
            assertThat(result.result().tables())
                    .allSatisfy(table -> assertThat(table.counts().changed())
                            .as("%s", table.name())
                            .isEqualTo(1))
                    .as("one read each, under the right key")
                    .allSatisfy(table -> assertThat(table.counts().sourceRows())
                            .as("%s", table.name())
                            .isEqualTo(1));
            side.execute(changes.toString().replace("v = 1", "v = 0"));
            assertThat(again().result().counts().differences()).isZero();
        }
    }

    @Test
    void keyInAnotherLetterCaseIsOneChangedRow() {
        verifyOnce("CREATE TABLE t (k VARCHAR(9) PRIMARY KEY); INSERT INTO t VALUES ('a')");
        target.execute("UPDATE t SET k = 'A'");
        assertThat(again().result().counts().unsettled()).isZero();
        assertThat(found).containsExactly("Changed t [a]");
    }

    @Test
    void sourceWithoutALogIsRefusedBeforeTheScan() {
        try (Schema unlogged = Servers.defaultServer().newSchema()) {
            assertThatThrownBy(() -> Runs.run(Runs.between(unlogged, target))).hasMessageContaining("log_bin on");
        }
    }

    @Test
    void checkpointOfFormatOneIsRead() throws IOException {
        LiveCheckpoint expected = new LiveCheckpoint(
                List.of(new LiveCheckpoint.Log(
                        "server",
                        new Bookmark(new FileOffset("binlog.000007", 154), Position.parse("0-1-42")),
                        1_700_000_000)),
                List.of(new LiveCheckpoint.Table(
                        new TableName("shop", "orders"), "hash", List.of(Key.of(BigInteger.TEN)))),
                Instant.ofEpochSecond(1_700_000_001));
        try (InputStream fixture = Files.newInputStream(Path.of("src/test/resources/live-format-1.pb.zst"))) {
            assertThat(LiveCheckpoint.fromBytes(fixture.readAllBytes())).isEqualTo(expected);
        }
        assertThat(LiveCheckpoint.fromBytes(expected.toBytes())).isEqualTo(expected);
    }

    private void assertScansBecause(String reason) {
        LiveResult result = again();
        assertThat(result.scanned()).hasSize(1);
        assertThat(result.result().notes()).anyMatch(note -> note.contains(reason));
    }

    private void verifyOnce(String script) {
        source.execute(script);
        target.execute(script);
        assertThat(again().result().reasons()).isEmpty();
    }

    private LiveResult again() {
        found.clear();
        return Runs.run(live(comparison()));
    }

    private DiffBuilder comparison() {
        return Runs.between(source, target)
                .tables(target.name() + ".*", "!*.top", "!*.middle")
                .outputFolder(folder)
                .listener(Runs.collect(found));
    }

    private static LiveDiffBuilder live(DiffBuilder comparison) {
        return LiveDiff.of(comparison).grace(Duration.ZERO).timeout(Runs.PATIENCE);
    }
}
