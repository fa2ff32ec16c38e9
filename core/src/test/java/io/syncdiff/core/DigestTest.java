package io.syncdiff.core;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Checksum;
import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.mysql.Connections;
import io.syncdiff.mysql.Digest;
import io.syncdiff.mysql.Digests;
import io.syncdiff.mysql.Encoding;
import io.syncdiff.mysql.Field;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.Relation;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.ServerPair;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The digests by themselves, with no rows to overrule them. */
class DigestTest {
    private static final long NARROW = 100;
    private static final long MIDDLING = 1000;
    private static final long WIDE = 100_000;

    @EachPair
    void sidesAgreeOnEachValueAndNoTwoValuesAgree(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            sides.execute(SqlType.on(pair).stream()
                    .flatMap(type -> Stream.of(table(type, true), table(type, false)))
                    .collect(joining(";\n", SqlType.LENIENT + ";\n", "")));
            checkRowsApart(sides);
        }
    }

    @EachPair
    void bytesCannotMoveFromOneColumnToTheNext(ServerPair pair) {
        List<String> texts = List.of("NULL", "''", "','", "'1'", "'1,'", "'0,'", "';'");
        List<List<String>> rows = Lists.cartesianProduct(texts, List.of("NULL", "0", "1"), texts);
        try (Sides sides = Sides.on(pair)) {
            sides.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, a VARCHAR(9), n INT, b BLOB)",
                    IntStream.range(0, rows.size())
                            .mapToObj(id -> "(" + id + ", " + String.join(", ", rows.get(id)) + ")")
                            .collect(joining(", ", "INSERT INTO t VALUES ", "")));
            checkRowsApart(sides);
        }
    }

    @EachPair
    void wideRowsAreHashedOneByOneAndALastByteCounts(ServerPair pair) {
        try (Sides sides = Sides.on(pair);
                FaultProxy proxy = pair.source().newProxy()) {
            sides.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, body BLOB)",
                    "INSERT INTO t SELECT n, REPEAT('x', 4000) FROM " + Numbers.upTo(2000),
                    "ANALYZE TABLE t");
            sides.target().execute("UPDATE t SET body = CONCAT(REPEAT('x', 3999), 'y') WHERE id = 1234");

            DiffResult result = Sides.run(sides.builder(
                    sides.source().endpoint().via(proxy), sides.target().endpoint()));

            assertThat(result.counts()).isEqualTo(new Counts(2000, 2000, 0, 0, 1, 0, 0));
            assertThat(proxy.statements()).anyMatch(sql -> sql.contains("GROUP_CONCAT(COALESCE(CAST(SHA2("));
            assertThat(proxy.bytesToClient()).isLessThan(2000 * 4000 / 10);
        }
    }

    /** On MariaDB and MySQL 5.7, digests of narrow tables bet on rows of up to 500 bytes. */
    @EachPair
    void lastByteCountsAtEveryLength(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            sides.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, v TEXT NOT NULL)",
                    "INSERT INTO t SELECT n - 1, REPEAT('x', 480 + n) FROM " + Numbers.upTo(50));
            sides.target().execute("UPDATE t SET v = CONCAT(SUBSTRING(v, 2), 'y')");

            eachPlan(
                    sides,
                    plan -> assertThat(digests(plan, plan.target(), 50, NARROW))
                            .doesNotContainAnyElementsOf(
                                    digests(plan, plan.sources().get(0), 50, NARROW)));
        }
    }

    @EachPair
    void longRowsInANarrowTableDoNotMakeItAllBeRead(ServerPair pair) {
        try (Sides sides = Sides.on(pair);
                FaultProxy proxy = pair.source().newProxy()) {
            sides.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, v TEXT)",
                    "INSERT INTO t SELECT n, REPEAT('x', IF(n % 50 = 0, 2000, 100)) FROM " + Numbers.upTo(40_000),
                    "ANALYZE TABLE t");

            Sides.run(sides.builder(
                                    sides.source().endpoint().via(proxy),
                                    sides.target().endpoint())
                            .threads(1))
                    .requireEqual();

            assertThat(proxy.bytesToClient()).isLessThan(40_000 * 100 / 5);
        }
    }

    private static String table(SqlType type, boolean nullable) {
        List<String> values = new ArrayList<>(type.awkwardValues());
        if (nullable) values.add("NULL");
        return "CREATE TABLE %1$s (id INT PRIMARY KEY, %2$s); INSERT INTO %1$s VALUES %3$s"
                .formatted(
                        (nullable ? "n_" : "t_") + type.slug(),
                        type.column("v", nullable),
                        IntStream.range(0, values.size())
                                .mapToObj(id -> "(" + id + ", " + values.get(id) + ")")
                                .collect(joining(", ")));
    }

    /** In every table, whose ids count from 0, each row without its id has a digest of its own, and the same on both sides. */
    private static void checkRowsApart(Sides sides) {
        eachPlan(sides, plan -> {
            int rows = Integer.parseInt(sides.source()
                    .queryValue("SELECT COUNT(*) FROM " + plan.name().table()));
            for (long bytesPerRow : List.of(NARROW, MIDDLING, WIDE)) {
                assertThat(digests(plan, plan.target(), rows, bytesPerRow))
                        .as("%s at %d bytes a row", plan.name(), bytesPerRow)
                        .allMatch(digest -> digest.rows() == 1 && digest.hash() != null)
                        .doesNotHaveDuplicates()
                        .isEqualTo(digests(plan, plan.sources().get(0), rows, bytesPerRow));
            }
        });
    }

    private static void eachPlan(Sides sides, Consumer<TablePlan> check) {
        try (OpenSettings open = sides.builder().settings().open();
                Connections connections = Comparison.connections(open.setup())) {
            new Comparison(open.setup(), connections).tables().forEach(table -> check.accept(table.plan()));
        }
    }

    private static List<Digest> digests(TablePlan plan, Relation whole, int rows, long bytesPerRow) {
        List<Field> fields = whole.fields().subList(1, whole.fields().size());
        Encoding encoding = new Encoding(
                Checksum.AUTO,
                true,
                fields.stream()
                        .map(field -> ((Field.Stored) field).codec().form())
                        .toList(),
                plan.relations().stream().map(Relation::instance).collect(Collectors.toSet()),
                bytesPerRow);
        Relation relation = new Relation(
                whole.instance(),
                whole.table(),
                whole.stats(),
                whole.layout(),
                whole.origin(),
                fields,
                "",
                whole.key(),
                encoding);
        return Digests.of(
                IntStream.range(0, rows)
                        .mapToObj(id -> relation.slice(new KeyRange(key(id - 1), key(id))))
                        .toList(),
                Patience.SPLIT);
    }

    private static Key key(int id) {
        return new Key(new byte[][] {Integer.toString(id).getBytes(US_ASCII)});
    }
}
