package io.syncdiff.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.live.stream.Position;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Installation;
import io.syncdiff.testkit.Poll;
import io.syncdiff.testkit.Replication;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.Servers;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Real replication that is two seconds behind a source with 1,000 row changes a second. */
class UnderLoadTest {
    private static final int LAG_SECONDS = 2;

    @TempDir
    Path folder;

    static Stream<Installation> mainProducts() {
        return Servers.installations().stream()
                .filter(installation ->
                        installation.flavor() == Flavor.MYSQL8 || installation.flavor() == Flavor.MARIA);
    }

    /** MySQL 5.7 stands for all that replicate by file and offset. */
    static Stream<Arguments> pairs() {
        return Servers.installations().stream()
                .filter(installation -> installation.flavor() != Flavor.MYSQL9)
                .map(installation -> Arguments.of(installation, installation.flavor() != Flavor.MYSQL57));
    }

    @ParameterizedTest(name = "{0}, GTIDs {1}")
    @MethodSource("pairs")
    void cleanReplicaIsEqualAndPlantedDriftIsFoundExactly(Installation installation, boolean gtids) throws Exception {
        try (Replication pair = Replication.start(installation, ServerOptions.forTests(), gtids)) {
            Schema shop = pair.newSchema(
                    Load.SCHEMA,
                    "CREATE TABLE drifted LIKE orders; INSERT INTO drifted SELECT * FROM orders WHERE id < 9");
            Schema copy = pair.copyOf(shop);
            pair.skip(shop, "BEGIN; DELETE FROM drifted WHERE id = 1; INSERT INTO drifted VALUES (0, 0, ''); COMMIT");
            pair.awaitApplied();
            pair.delay(LAG_SECONDS);
            List<String> found = new ArrayList<>();
            try (Load load = new Load(shop)) {
                Poll.until("the replica is behind", () -> load.changes() > 1000);
                DiffBuilder clean = Runs.between(shop, copy).tables(shop.name() + ".*", "!*.drifted");
                assertThat(clean.build()).satisfies(diff -> {
                    try (diff) {
                        assertThat(diff.run().verdict()).isNotEqualTo(Verdict.EQUAL);
                    }
                });
                Position before = gtids ? Logged.gtids(pair.source()) : Logged.end(pair.source());
                LiveResult equal = Runs.run(clean.outputFolder(folder).listener(Runs.collect(found)));
                assertThat(equal.result().reasons()).isEmpty();
                assertThat(equal.verdict()).isEqualTo(Verdict.EQUAL);
                assertThat(equal.verified().positions().get("source")).matches(at -> at.includes(before));

                copy.execute("UPDATE orders SET note = 'direct' WHERE id = 7");
                LiveResult drift =
                        Runs.run(Runs.between(shop, copy).outputFolder(folder).listener(Runs.collect(found)));
                assertThat(drift.verdict()).isEqualTo(Verdict.DIFFERENT);
                assertThat(drift.scanned()).map(name -> name.table()).containsExactly("drifted");
                assertThat(drift.result().counts().unsettled()).isZero();
                assertThat(found)
                        .containsExactlyInAnyOrder("Changed orders [7]", "Extra drifted [1]", "Missing drifted [0]");
                repair(copy, drift);
            }
            pair.delay(0);
            pair.awaitApplied();
            try (Diff diff = Runs.between(shop, copy).build()) {
                assertThat(diff.run().reasons()).isEmpty();
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mainProducts")
    void ddlAndASourceRestartAndAKillLoseNothing(Installation installation) throws Exception {
        try (Replication pair = Replication.start(installation, ServerOptions.forTests(), true)) {
            Schema shop = pair.newSchema(Load.SCHEMA);
            Schema copy = pair.copyOf(shop);
            pair.delay(LAG_SECONDS);
            List<String> found = new ArrayList<>();
            try (Load load = new Load(shop)) {
                Process child = follow(shop, copy);
                try (BufferedReader said = child.inputReader()) {
                    assertThat(said.readLine()).isEqualTo("verified");
                    shop.execute("ALTER TABLE orders ADD coupon INT FIRST; CREATE TABLE added (id INT PRIMARY KEY)");
                    shop.execute("INSERT INTO added VALUES (1), (2)");
                    pair.source().restart();
                    long changes = load.changes();
                    Poll.until("the load goes on", () -> load.changes() > changes);
                    Poll.until(
                            "the replica has the new table",
                            () -> copy.queryColumn("SHOW TABLES").contains("added")
                                    && copy.queryLong("SELECT COUNT(*) FROM added") == 2);
                    copy.execute("DELETE FROM added WHERE id = 2; DELETE FROM orders WHERE id = 3");
                    assertThat(List.of(said.readLine(), said.readLine()))
                            .containsExactlyInAnyOrder("Missing added [2]", "Missing orders [3]");
                    copy.execute("UPDATE orders SET total = -1 WHERE id = 4");
                } finally {
                    child.destroyForcibly().waitFor();
                }
                copy.execute("INSERT INTO digits VALUES (10)");
                LiveResult result =
                        Runs.run(Runs.between(shop, copy).outputFolder(folder).listener(Runs.collect(found)));
                assertThat(result.result().resumed()).isTrue();
                assertThat(result.scanned()).map(name -> name.table()).doesNotContain("digits", "events", "counters");
                assertThat(result.result().findings().filter(finding -> finding.isDifference()))
                        .isEmpty();
                assertThat(result.result().counts().unsettled()).isZero();
                assertThat(found)
                        .containsExactlyInAnyOrder(
                                "Missing added [2]", "Missing orders [3]", "Changed orders [4]", "Extra digits [10]");
            }
        }
    }

    private Process follow(Schema source, Schema target) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Follower.class.getName(),
                        source.endpoint().url(),
                        target.endpoint().url(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
    }

    private static void repair(Schema target, LiveResult result) throws IOException {
        try (Stream<Path> files = Files.list(result.result().fixFolder())) {
            files.sorted().forEach(file -> target.runClient(file).requireSuccess());
        }
    }
}
