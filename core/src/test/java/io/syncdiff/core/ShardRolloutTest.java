package io.syncdiff.core;

import static io.syncdiff.core.Sides.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Location;
import io.syncdiff.model.RepairCounts;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.schema.shard.DropStore;
import io.syncdiff.schema.shard.SchemaChange;
import io.syncdiff.schema.shard.ShardCoordinator;
import io.syncdiff.schema.shard.TableSchema;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.ServerPair;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardRolloutTest {
    @TempDir
    Path folder;

    private static DiffBuilder merging(Sides sides) {
        Route route = Route.tables(sides.source().name(), "t_*", sides.target().name(), "t");
        return Diff.builder()
                .source(Database.of(sides.source().server().jdbcUrl())
                        .name("east")
                        .route(route))
                .target(sides.target().server().jdbcUrl())
                .tables(sides.target().name() + ".t");
    }

    private static Location shard(Sides sides, int number) {
        return new Location("east", new TableName(sides.source().name(), "t_" + number));
    }

    /** Shard 2 has added tax and widened qty; shard 3 has dropped note, whose old value the target keeps. */
    private static void createMidRollout(Sides sides) {
        sides.source().execute("""
                CREATE TABLE t_1 (id INT PRIMARY KEY, qty INT, note VARCHAR(20)); INSERT INTO t_1 VALUES (1, 1, 'one');
                CREATE TABLE t_2 (id INT PRIMARY KEY, qty BIGINT, note VARCHAR(20), tax INT); INSERT INTO t_2 VALUES (2, 2, 'two', 20);
                CREATE TABLE t_3 (id INT PRIMARY KEY, qty INT); INSERT INTO t_3 VALUES (3, 3)""");
        sides.target().execute("""
                CREATE TABLE t (id INT PRIMARY KEY, qty BIGINT, note VARCHAR(20), tax INT);
                INSERT INTO t VALUES (1, 1, 'one', NULL), (2, 2, 'two', 20), (3, 3, 'stale', NULL)""");
    }

    @EachPair
    void columnsOfSomeShardsAreVerifiedAndRepairedOnTheirRowsAlone(ServerPair servers) {
        try (Sides sides = Sides.on(servers)) {
            createMidRollout(sides);
            DiffResult equal = run(merging(sides));
            equal.requireEqual();
            assertThat(sides.table(equal, "t").coverage().partlyVerifiedColumns())
                    .containsExactlyInAnyOrder("note", "tax");
            assertThat(sides.table(equal, "t").coverage().laggingShards())
                    .containsExactlyInAnyOrder(shard(sides, 1), shard(sides, 3));

            sides.target().execute("UPDATE t SET tax = 21 WHERE id = 2; UPDATE t SET qty = 4 WHERE id = 3");
            DiffResult different = run(merging(sides).outputFolder(folder));
            assertThat(different.counts().changed()).isEqualTo(2);
            sides.applyFixFiles(different);
            run(merging(sides)).requireEqual();
            assertThat(sides.target().queryColumn("SELECT note FROM t ORDER BY id"))
                    .containsExactly("one", "two", "stale");
        }
    }

    @Test
    void rowOfALaggingShardCannotPassForAnotherRowOfTheTarget() {
        try (Sides sides = Sides.create()) {
            sides.source()
                    .execute("CREATE TABLE t_1 (id INT PRIMARY KEY, x INT); INSERT INTO t_1 VALUES (1, 0);"
                            + " CREATE TABLE t_2 (id INT PRIMARY KEY, c INT NOT NULL DEFAULT 0, x INT)");
            sides.target()
                    .execute(
                            "CREATE TABLE t (id INT PRIMARY KEY, c INT NOT NULL DEFAULT 0, x INT); INSERT INTO t VALUES (1, 0, NULL)");

            assertThat(run(merging(sides)).counts().changed()).isEqualTo(1);
        }
    }

    @Test
    void targetThatDoesNotCoverAShardDiffersThoughItsRowsMatch() {
        try (Sides sides = Sides.create()) {
            createMidRollout(sides);
            sides.target().execute("ALTER TABLE t MODIFY qty INT");
            TableResult table = sides.table(run(merging(sides)), "t");
            assertThat(table.dataVerdict()).isEqualTo(Verdict.EQUAL);
            assertThat(table.verdict()).isEqualTo(Verdict.DIFFERENT);
            assertThat(table.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.UNCOVERED_SHARD);
        }
    }

    @Test
    void tableWithAWaitingShardHasNoVerdictUntilItIsReleased() {
        String before = "CREATE TABLE %s (id INT PRIMARY KEY, note VARCHAR(20))";
        String rename = "ALTER TABLE %s CHANGE note memo VARCHAR(20)";
        SchemaChange change = new SchemaChange(
                rename,
                TableSchema.parse(before.formatted("t")),
                TableSchema.parse(before.formatted("t").replace("note", "memo")));
        ShardCoordinator coordinator = new ShardCoordinator(DropStore.inFile(folder.resolve("drops")));
        try (Sides sides = Sides.create();
                Diff diff = merging(sides).waitingShards(coordinator::waiting).build()) {
            TableName target = new TableName(sides.target().name(), "t");
            sides.target().execute(before.formatted("t"));
            for (int i = 1; i <= 2; i++) {
                sides.source().execute(before.formatted("t_" + i));
                coordinator.register(target, shard(sides, i), change.before());
            }

            sides.source().execute(rename.formatted("t_1"), "INSERT INTO t_1 VALUES (1, 'held back')");
            coordinator.report(target, shard(sides, 1), List.of(change));
            assertThat(diff.run().verdict()).isEqualTo(Verdict.UNKNOWN);
            assertThatThrownBy(diff::structEqual)
                    .isInstanceOf(DiffException.class)
                    .hasMessageContaining("t_1 holds its rows back");
            assertThat(diff.shardVersions().get(0).versions()).hasSize(2);

            sides.source().execute(rename.formatted("t_2"));
            coordinator
                    .report(target, shard(sides, 2), List.of(change))
                    .apply()
                    .forEach(sql -> sides.target().execute(sql.formatted("t")));
            sides.target().execute("INSERT INTO t VALUES (1, 'held back')");
            assertThat(diff.equal()).isTrue();
        }
    }

    @Test
    void shardThatBeginsToWaitDuringTheRunVoidsIt() {
        try (Sides sides = Sides.create()) {
            createMidRollout(sides);
            sides.target().execute("DELETE FROM t");
            AtomicInteger asked = new AtomicInteger();
            DiffResult result = run(merging(sides)
                    .outputFolder(folder)
                    .waitingShards(table -> asked.getAndIncrement() == 0 ? List.of() : List.of(shard(sides, 1))));
            assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
            assertThat(sides.table(result, "t").repairs()).isEqualTo(RepairCounts.NONE);
        }
    }
}
