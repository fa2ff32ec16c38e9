package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.splitter.Strategy;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Draws tables, rows, drift and settings from each of the seeds that {@code -Dsyncdiff.seeds=FIRST-LAST} names. */
class RandomDriftTest {
    @Provide
    Arbitrary<Long> seeds() {
        List<String> ends = Splitter.on('-').splitToList(System.getProperty("syncdiff.seeds", "1-80"));
        return Arbitraries.longs().between(Long.parseLong(ends.get(0)), Long.parseLong(ends.get(ends.size() - 1)));
    }

    @Property(
            generation = GenerationMode.EXHAUSTIVE,
            shrinking = ShrinkingMode.OFF,
            afterFailure = AfterFailureMode.RANDOM_SEED)
    void findsExactlyTheDriftAndRepairsIt(@ForAll("seeds") long seed) throws IOException {
        // Random's first numbers are alike for neighbouring seeds.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<ServerPair> pairs = Servers.pairs().toList();
        ServerPair pair = pairs.get((int) (seed % pairs.size()));
        Scenario scenario = new Scenario(random, pair);
        Path output = Files.createTempDirectory("syncdiff-drift");
        try (Sides sides = Sides.on(pair)) {
            check(scenario, sides, output);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("Seed %d, %s, %s: %s".formatted(seed, pair, scenario, e.getMessage()), e);
        } finally {
            MoreFiles.deleteRecursively(output, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static void check(Scenario scenario, Sides sides, Path output) {
        scenario.create(sides);
        scenario.drift(sides);
        Map<String, Oracle.Contents> truth = Oracle.read(sides);
        int shards = scenario.pick(List.of(1, 1, 1, 2, 5));
        if (shards > 1) shard(sides, shards);
        List<RowDifference> found = new ArrayList<>();

        DiffResult result = Sides.run(
                anySettings(scenario, sides, shards).outputFolder(output).listener(new DiffListener() {
                    @Override
                    public void difference(RowDifference difference) {
                        found.add(difference);
                    }
                }));

        Agreement.check(result, truth);
        checkRows(found, truth.get("t"));
        checkChangedColumns(found, truth.get("t"), scenario.identity());
        sides.applyFixFiles(result);
        truth = Oracle.read(sides);
        Agreement.checkIdentical(truth);
        DiffResult again = Sides.run(anySettings(scenario, sides, shards));
        Agreement.check(again, truth);
        again.requireEqual();
    }

    /** Copies the source's rows into shards. The route leaves the whole table out, so only the oracle reads it. */
    private static void shard(Sides sides, int shards) {
        for (int i = 0; i < shards; i++) {
            String copy = "CREATE TABLE t_%1$d LIKE t; INSERT INTO t_%1$d SELECT * FROM t WHERE tag %% %2$d = %1$d";
            sides.source().execute(SqlType.LENIENT, copy.formatted(i, shards));
        }
    }

    private static DiffBuilder anySettings(Scenario scenario, Sides sides, int shards) {
        long chunkRows = scenario.pick(List.of(0, 1 + scenario.rows() / 25, 1 + scenario.rows() / 3));
        DiffBuilder builder = sides.builder()
                .splitter(scenario.pick(List.of(Strategy.values())))
                .checksum(scenario.pick(sides.checksums()))
                .threads(scenario.pick(List.of(1, 4)))
                .rule(TableRule.on("*.*").chunkRows(chunkRows));
        return shards == 1
                ? builder
                : builder.route(Route.tables(
                        sides.source().name(), "t_*", sides.target().name(), "t"));
    }

    private static void checkRows(List<RowDifference> found, Oracle.Contents truth) {
        List<String> inSource = new ArrayList<>();
        List<String> inTarget = new ArrayList<>();
        for (RowDifference difference : found) {
            if (difference instanceof RowDifference.Changed changed) inTarget.add(tag(changed.target()));
            (difference instanceof RowDifference.Extra ? inTarget : inSource).add(tag(difference.row()));
        }
        assertThat(inSource).as("tags of source rows").containsExactlyInAnyOrderElementsOf(tags(truth.onlyInSource()));
        assertThat(inTarget).as("tags of target rows").containsExactlyInAnyOrderElementsOf(tags(truth.onlyInTarget()));
    }

    /** Two rows with the very same key are one changed row, with exactly the columns that differ. */
    private static void checkChangedColumns(List<RowDifference> found, Oracle.Contents truth, List<String> identity) {
        if (identity.isEmpty()) return;
        Map<String, Set<String>> reported = new HashMap<>();
        for (RowDifference difference : found) {
            if (difference instanceof RowDifference.Changed changed) {
                reported.put(tag(changed.source()), Set.copyOf(changed.columnNames()));
            }
        }
        Map<List<String>, Map<String, String>> targetRows =
                Maps.uniqueIndex(truth.onlyInTarget(), row -> key(row, identity));
        for (Map<String, String> source : truth.onlyInSource()) {
            Map<String, String> target = targetRows.get(key(source, identity));
            if (target == null) continue;
            assertThat(reported.get(source.get("tag")))
                    .as("changed columns of tag %s", source.get("tag"))
                    .isEqualTo(
                            Maps.difference(source, target).entriesDiffering().keySet());
        }
    }

    private static List<String> key(Map<String, String> row, List<String> identity) {
        return identity.stream().map(row::get).toList();
    }

    private static String tag(Row row) {
        return "=" + row.value("tag");
    }

    private static List<String> tags(Collection<Map<String, String>> rows) {
        return rows.stream().map(row -> row.get("tag")).toList();
    }
}
