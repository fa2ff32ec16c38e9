package io.syncdiff.live;

import static io.syncdiff.live.Runs.pair;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.Route;
import io.syncdiff.core.TableRule;
import io.syncdiff.live.stream.Position;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.Servers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a row counts as equal, as different, or as neither. */
class SettlingTest {
    private static final String TABLE =
            "CREATE TABLE t (id INT PRIMARY KEY, v INT); INSERT INTO t VALUES (1, 0), (2, 0)";

    @AfterEach
    void replicate() {
        pair().resume();
    }

    @Test
    void changeThatTheTargetHasNotAppliedIsUnsettledAndGetsNoRepair(@TempDir Path folder) {
        try (Schema schema = pair().newSchema(TABLE)) {
            pair().pause();
            schema.execute("UPDATE t SET v = 1 WHERE id = 1");
            try (Following run = new Following(LiveDiff.of(Runs.of(schema).outputFolder(folder)))) {
                run.await("the scan is over", status -> status.suspects() == 1 && status.tablesToScan() == 0);
                LiveResult result = run.cancel();
                assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
                assertThat(result.result().counts().unsettled()).isEqualTo(1);
                assertThat(result.result().fixFolder()).isNull();
                assertThat(run.notices).anyMatch(notice -> notice.contains("is not running"));
            }
            LiveResult late =
                    Runs.run(LiveDiff.of(Runs.of(schema).outputFolder(folder)).timeout(Duration.ofSeconds(3)));
            assertThat(late.verdict()).isEqualTo(Verdict.UNKNOWN);
            assertThat(late.result().gaps()).anyMatch(gap -> gap.contains("time was up"));
            pair().resume();
            LiveResult after = Runs.run(Runs.of(schema).outputFolder(folder));
            assertThat(after.verdict()).isEqualTo(Verdict.EQUAL);
            assertThat(after.scanned()).isEmpty();
        }
    }

    @Test
    void differenceIsConfirmedOnlyOnceTheSuppliedPositionCoversItsChange() {
        try (Schema source = Logged.first().newSchema();
                Schema target = Servers.defaultServer().newSchema()) {
            source.execute(TABLE);
            target.execute(TABLE);
            AtomicReference<Position> applied = new AtomicReference<>(Logged.end(source.server()));
            try (Following run = Following.settled(LiveDiff.of(Runs.between(source, target))
                    .grace(Duration.ZERO)
                    .targetPosition(name -> Optional.of(applied.get())))) {
                assertThat(run.notices).singleElement().asString().contains("every run scans", "log_bin");
                source.execute("UPDATE t SET v = 1 WHERE id = 1");
                Position first = Logged.end(source.server());
                source.execute("UPDATE t SET v = 1 WHERE id = 2");
                run.await(
                        "both wait",
                        status -> status.suspects() == 2 && status.targetLag().toMillis() > 500);
                assertThat(run.confirmed).isEmpty();
                target.execute("UPDATE t SET v = 1 WHERE id = 2");
                applied.set(Logged.end(source.server()));
                assertThat(applied.get().includes(first)).isTrue();
                assertThat(run.awaitSettled(source.server()).differences()).isEqualTo(1);
                assertThat(run.cancel().result().counts().changed()).isEqualTo(1);
                assertThat(run.confirmed).containsExactly("Changed t [1]");
            }
        }
    }

    @Test
    void withUnknownProgressOnlyTheGracePeriodConfirms() {
        try (Schema source = Logged.first().newSchema();
                Schema target = Logged.first().newSchema()) {
            source.execute(TABLE);
            target.execute(TABLE, "DELETE FROM t WHERE id = 2");
            try (Following run = new Following(LiveDiff.of(Runs.between(source, target)))) {
                run.await("the row waits", status -> status.suspects() == 1 && status.targetLag() == null);
                assertThat(run.notices).singleElement().asString().contains("only after 30m");
                target.execute("INSERT INTO t VALUES (2, 0)");
                assertThat(run.result().verdict()).isEqualTo(Verdict.EQUAL);
            }
            target.execute("DELETE FROM t WHERE id = 2");
            LiveResult result =
                    Runs.run(LiveDiff.of(Runs.between(source, target)).grace(Duration.ofMillis(200)));
            assertThat(result.result().counts().missing()).isEqualTo(1);
        }
    }

    @Test
    void xaKeysAreHeldUntilTheCommit() throws Exception {
        try (Schema source = Logged.first().newSchema();
                Schema target = Logged.first().newSchema();
                Connection early = source.connect();
                Connection late = source.connect();
                Statement one = early.createStatement();
                Statement two = late.createStatement()) {
            source.execute(TABLE);
            target.execute(TABLE);
            String prepare = "XA START '%1$d'; UPDATE t SET v = 1 WHERE id = %1$d; XA END '%1$d'; XA PREPARE '%1$d'";
            one.execute(prepare.formatted(1));
            try (Following run =
                    Following.settled(LiveDiff.of(Runs.between(source, target)).grace(Duration.ZERO))) {
                two.execute(prepare.formatted(2));
                long scanned = run.awaitSettled(source.server()).scannedRows();
                two.execute("XA COMMIT '2'");
                assertThat(run.awaitSettled(source.server()).scannedRows()).isEqualTo(scanned);
                assertThat(run.confirmed).containsExactly("Changed t [2]");
                one.execute("XA COMMIT '1'");
                assertThat(run.awaitSettled(source.server()).differences()).isEqualTo(2);
            }
        }
    }

    @Test
    void confirmedDifferenceThatIsMendedIsCleared() {
        try (Schema schema = pair().newSchema(TABLE);
                Following run = Following.settled(LiveDiff.of(Runs.of(schema)))) {
            pair().copyOf(schema).execute("UPDATE t SET id = 3 WHERE id = 2");
            run.await("both keys differ", status -> status.differences() == 2);
            pair().copyOf(schema).execute("UPDATE t SET id = 2 WHERE id = 3");
            run.await("they are equal", status -> status.differences() == 0 && status.suspects() == 0);
            assertThat(run.confirmed).containsExactlyInAnyOrder("Missing t [2]", "Extra t [3]");
        }
    }

    @Test
    void structureThatOnlyLagsIsNoDifference() {
        try (Schema schema = pair().newSchema(TABLE)) {
            pair().pause();
            schema.execute("CREATE TABLE u (id INT PRIMARY KEY); ALTER TABLE t ADD w INT");
            try (Following run = new Following(LiveDiff.of(Runs.of(schema)))) {
                run.await("the scan is over", status -> status.tablesToScan() == 0);
                assertThat(run.cancel().verdict()).isEqualTo(Verdict.UNKNOWN);
            }
            try (Following run = new Following(LiveDiff.of(Runs.of(schema)))) {
                run.await("the scan is over", status -> status.tablesToScan() == 0);
                pair().resume();
                assertThat(run.result().result().reasons()).isEmpty();
                assertThat(run.result().scanned()).hasSize(2);
            }
            pair().copyOf(schema).execute("CREATE TABLE extra (id INT)");
            assertThat(Runs.run(Runs.of(schema)).verdict()).isEqualTo(Verdict.DIFFERENT);
        }
    }

    @Test
    void onlyTableThatTheReplicaHasYetToCreateIsNoDifference() {
        try (Schema schema = pair().newSchema("DO 0")) {
            pair().pause();
            schema.execute(TABLE);
            assertThat(Runs.run(LiveDiff.of(Runs.of(schema)).timeout(Duration.ofSeconds(1)))
                            .verdict())
                    .isEqualTo(Verdict.UNKNOWN);
            pair().resume();
            assertThat(Runs.run(Runs.of(schema)).verdict()).isEqualTo(Verdict.EQUAL);
        }
    }

    @Test
    void rowThatEntersARangeThroughAnotherTableIsCompared() {
        try (Schema schema = pair().newSchema(TABLE, "CREATE TABLE chosen (id INT); INSERT INTO chosen VALUES (1)")) {
            pair().copyOf(schema).execute("UPDATE t SET v = 9 WHERE id = 2");
            DiffBuilder builder = Runs.of(schema)
                    .tables(schema.name() + ".t")
                    .rule(TableRule.on("*.t").range("id IN (SELECT id FROM " + schema.name() + ".chosen)"));
            try (Following run = Following.settled(LiveDiff.of(builder))) {
                schema.execute("INSERT INTO chosen VALUES (2)");
                run.await("the row differs", status -> status.differences() == 1);
                assertThat(run.confirmed).containsExactly("Changed t [2]");
            }
        }
    }

    @Test
    void moreDifferencesThanTheLimitAreStillADifferenceAndSaySo() {
        try (Schema schema = pair().newSchema(Load.SCHEMA)) {
            pair().copyOf(schema).execute("UPDATE orders SET total = 1 WHERE id <= 50");
            LiveResult result =
                    Runs.run(LiveDiff.of(Runs.of(schema)).maxSuspects(10).timeout(Runs.PATIENCE));
            assertThat(result.result().counts().changed()).isEqualTo(10);
            assertThat(result.result().reasons()).anyMatch(reason -> reason.contains("there may be more"));
        }
    }

    @Test
    void shardsOnTwoServersEachHaveAStream(@TempDir Path folder) {
        Server other = Logged.first();
        try (Schema one = pair().source().newSchema("shard_1");
                Schema two = other.newSchema("shard_2");
                Schema three = other.newSchema("shard_3");
                Schema merged = pair().replica().newSchema()) {
            one.execute(TABLE);
            two.execute(TABLE, "UPDATE t SET id = id + 10");
            three.execute(TABLE, "DELETE FROM t");
            merged.execute(TABLE, "INSERT INTO t VALUES (11, 0), (12, 0)");
            Route route = Route.schemas("shard_*", merged.name());
            List<String> found = new ArrayList<>();
            DiffBuilder shards = Diff.builder()
                    .source(Database.of(pair().source().endpoint().url())
                            .name("a")
                            .route(route))
                    .source(Database.of(other.endpoint().url()).name("b").route(route))
                    .target(merged.server().endpoint().url())
                    .tables(merged.name() + ".t")
                    .listener(Runs.collect(found))
                    .outputFolder(folder);
            LiveResult equal = Runs.run(shards);
            assertThat(equal.verdict()).isEqualTo(Verdict.EQUAL);
            assertThat(equal.verified().positions()).containsOnlyKeys("a", "b");
            one.execute("DELETE FROM t WHERE id = 1");
            two.execute("DELETE FROM t WHERE id = 11; UPDATE t SET v = 5");
            three.execute("INSERT INTO t VALUES (11, 0), (2, 0)");
            assertThat(Runs.run(LiveDiff.of(shards).grace(Duration.ZERO)).scanned())
                    .isEmpty();
            assertThat(found).containsExactlyInAnyOrder("Extra t [1]", "Changed t [12]", "Conflict t [2]");
        }
    }
}
