package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Counts;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.splitter.Strategy;
import io.syncdiff.testkit.FaultProxy;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The splitters and the narrowing, seen through the regions of a result and the traffic on the wire. */
class SplittingTest {
    private static final int ROWS = 20_000;
    private static final int CHUNK = 500;

    private final Sides sides = Sides.create();

    @AfterEach
    void close() {
        sides.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            AUTO;   integer; a BIGINT PRIMARY KEY, b INT;                 n * 7, 0
            AUTO;   integer; a BIGINT PRIMARY KEY, b INT;                 IF(n <= 2000, n * 1000000000000, 3000000000000000 + n), 0
            AUTO;   integer; a BIGINT PRIMARY KEY, b INT;                 n * n * n, 0
            AUTO;   integer; a INT, b INT, PRIMARY KEY (a, b);            n DIV 4, n
            AUTO;   integer; a INT, b INT, PRIMARY KEY (a, b);            IF(n < 3000, n, 5000), n
            AUTO;   random;  a CHAR(16) PRIMARY KEY, b INT;               LEFT(SHA2(n, 256), 16), 0
            AUTO;   random;  a VARCHAR(400), b INT, PRIMARY KEY (a(20));  RPAD(SHA2(n, 256), 300, 'x'), 0
            RANDOM; random;  a INT PRIMARY KEY, b INT;                    n, 0
            LIMIT;  limit;   a DATE, b INT, PRIMARY KEY (a, b);           DATE '2027-01-01' + INTERVAL n % 3 DAY, n
            """)
    void chunksCoverEveryRowOnceAndNoneIsGiant(Strategy strategy, String splitter, String columns, String values) {
        sides.execute(
                "CREATE TABLE t (" + columns + ")",
                "INSERT INTO t SELECT " + values + " FROM " + Numbers.upTo(ROWS),
                "ANALYZE TABLE t");

        TableResult table =
                run(sides.builder().splitter(strategy).rule(TableRule.on("*.t").chunkRows(CHUNK)));

        assertThat(table.verdict()).isEqualTo(Verdict.EQUAL);
        assertThat(table.method().splitter()).isEqualTo(splitter);
        assertThat(table.counts()).isEqualTo(Counts.rows(ROWS, ROWS));
        assertThat(table.regions())
                .hasSizeBetween(ROWS / CHUNK / 4, 4 * ROWS / CHUNK)
                .allSatisfy(region -> assertThat(region.counts().sourceRows()).isLessThan(8 * CHUNK));
    }

    @Test
    void gapInAPartitionedTableIsCrossedInFewChunks() {
        sides.execute(
                "CREATE TABLE t (a BIGINT PRIMARY KEY) PARTITION BY HASH (a) PARTITIONS 8",
                "INSERT INTO t SELECT n FROM " + Numbers.upTo(40),
                "INSERT INTO t VALUES (9000000000000000000)");

        TableResult table = run(sides.builder().rule(TableRule.on("*.t").chunkRows(5)));

        assertThat(table.counts()).isEqualTo(Counts.rows(41, 41));
    }

    @ParameterizedTest
    @CsvSource({
        "BIGINT PRIMARY KEY, BIGINT PRIMARY KEY, integer",
        "CHAR(9) PRIMARY KEY, CHAR(9) PRIMARY KEY, random",
        "CHAR(9) COLLATE utf8mb4_bin PRIMARY KEY, CHAR(9) PRIMARY KEY, hash-buckets",
        "BIGINT, BIGINT, hash-buckets"
    })
    void scatteredDifferencesAreFoundWithoutReadingMostRows(String sourceKey, String targetKey, String splitter) {
        String rows = "INSERT INTO t SELECT n, REPEAT('x', 200) FROM " + Numbers.upTo(40_000);
        sides.source().execute("CREATE TABLE t (a " + sourceKey + ", b VARCHAR(200))", rows, "ANALYZE TABLE t");
        sides.target()
                .execute(
                        "CREATE TABLE t (a " + targetKey + ", b VARCHAR(200))",
                        rows,
                        "ANALYZE TABLE t",
                        "DELETE FROM t WHERE a IN ('3', '19000', '39999')");
        try (FaultProxy proxy = sides.source().server().newProxy()) {
            TableResult table = run(sides.builder(
                    sides.source().endpoint().via(proxy), sides.target().endpoint()));

            assertThat(table.method().splitter()).isEqualTo(splitter);
            assertThat(table.counts()).isEqualTo(new Counts(40_000, 39_997, 3, 0, 0, 0, 0));
            assertThat(proxy.bytesToClient()).isLessThan(40_000 * 200 / 5);
        }
    }

    @Test
    void rowsThatOnlyTheUnsampledSideHasAreCutAndFound() {
        sides.execute(
                "CREATE TABLE t (a CHAR(9) PRIMARY KEY)",
                "INSERT INTO t SELECT CONCAT('a', n) FROM " + Numbers.upTo(30_000));
        sides.source().execute("INSERT INTO t SELECT CONCAT('b', n) FROM " + Numbers.upTo(20_000));

        assertThat(run(sides.builder()).counts()).isEqualTo(new Counts(50_000, 30_000, 20_000, 0, 0, 0, 0));
    }

    @Test
    void oneKeyValueWithMostOfTheRowsIsSearchedByBuckets() {
        sides.execute(
                "CREATE TABLE t (a INT, b INT, KEY (a))",
                "INSERT INTO t SELECT IF(n < 100, n, 0), n FROM " + Numbers.upTo(ROWS),
                "ANALYZE TABLE t");
        sides.target().execute("UPDATE t SET b = -1 WHERE b = 12345");

        assertThat(run(sides.builder()).counts()).isEqualTo(new Counts(ROWS, ROWS, 1, 1, 0, 0, 0));
    }

    @Test
    void smallTablesShareTheirStatements() {
        sides.execute(IntStream.range(0, 60)
                .mapToObj(i -> "CREATE TABLE t" + i + " (a INT PRIMARY KEY) SELECT " + i + " AS a")
                .toArray(String[]::new));
        sides.target().execute("DELETE FROM t17");
        try (FaultProxy proxy = sides.source().server().newProxy();
                Diff diff = sides.builder(
                                sides.source().endpoint().via(proxy),
                                sides.target().endpoint())
                        .build()) {
            assertThat(diff.run().counts()).isEqualTo(new Counts(60, 59, 1, 0, 0, 0, 0));
            assertThat(proxy.statements())
                    .filteredOn(sql -> sql.contains("CHECKSUM"))
                    .hasSize(3);
        }
    }

    @Test
    void selectiveRangeIsLeftToItsOwnIndex() {
        sides.execute(
                "CREATE TABLE t (a INT PRIMARY KEY, b INT, c INT, KEY (b))",
                "INSERT INTO t SELECT n, n % 100, 0 FROM " + Numbers.upTo(ROWS),
                "ANALYZE TABLE t");
        sides.target().execute("UPDATE t SET c = 1 WHERE a IN (107, 108)");
        try (FaultProxy proxy = sides.source().server().newProxy()) {
            TableResult table = run(sides.builder(
                            sides.source().endpoint().via(proxy), sides.target().endpoint())
                    .rule(TableRule.on("*.t").range("b = 7")));

            assertThat(table.counts()).isEqualTo(new Counts(200, 200, 0, 0, 1, 0, 0));
            assertThat(proxy.statements())
                    .filteredOn(sql -> sql.contains("CHECKSUM"))
                    .isNotEmpty()
                    .noneMatch(sql -> sql.contains("FORCE INDEX"));
        }
    }

    private TableResult run(DiffBuilder builder) {
        return sides.table(Sides.run(builder), "t");
    }
}
