package io.syncdiff.schema.shard;

import static io.syncdiff.schema.shard.TableSchemaTest.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardCoordinatorTest {
    private static final TableName TARGET = new TableName("shop", "orders");
    private static final Location X = new Location("east", new TableName("shop", "orders\t1 é"));
    private static final Location Y = new Location("east", new TableName("shop", "orders_2"));
    private static final Location Z = new Location("west", new TableName("shop", "orders_1"));
    private static final List<Location> SHARDS = List.of(X, Y, Z);
    private static final TableSchema START = table("qty INT, note VARCHAR(20)");
    private static final TableSchema MEMO = table("qty INT, memo VARCHAR(20)");
    private static final TableSchema NO_NOTE = table("qty INT");

    private Path file;
    private ShardCoordinator coordinator;
    private final List<CompletableFuture<Void>> waiters = new ArrayList<>();

    private static TableSchema table(String rest) {
        return schema("id INT PRIMARY KEY, " + rest);
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        file = folder.resolve("state").resolve("drops");
        coordinator = new ShardCoordinator(DropStore.inFile(file));
        SHARDS.forEach(shard -> coordinator.register(TARGET, shard, START));
    }

    private String report(Location shard, TableSchema before, TableSchema after) {
        Decision decision = coordinator.report(TARGET, shard, List.of(new SchemaChange("ddl", before, after)));
        if (decision instanceof Decision.Wait wait) {
            waiters.add(wait.released().toCompletableFuture());
            return "WAIT";
        }
        if (decision instanceof Decision.Proceed) {
            return decision.apply().isEmpty() ? "SKIP" : "APPLY";
        }
        return decision instanceof Decision.Conflict ? "CONFLICT" : "ERROR";
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            add a column          | qty INT, note VARCHAR(20), tax INT          | APPLY APPLY APPLY
            drop a column         | qty INT                                     | SKIP SKIP APPLY
            widen                 | qty BIGINT, note VARCHAR(20)                | APPLY APPLY APPLY
            narrow                | qty INT, note VARCHAR(8)                    | SKIP SKIP APPLY
            add an index          | qty INT, note VARCHAR(20), KEY (qty)        | SKIP SKIP APPLY
            add a NOT NULL column | qty INT, note VARCHAR(20), lot INT NOT NULL | WAIT WAIT APPLY
            rename                | qty INT, memo VARCHAR(20)                   | WAIT WAIT APPLY
            change the type       | qty DECIMAL(9,2), note VARCHAR(20)          | WAIT WAIT APPLY
            """)
    void allShardsMakeOneChange(String name, String after, String outcomes) {
        String first = report(X, START, table(after)) + " " + report(Y, START, table(after));
        assertThat(waiters).noneMatch(CompletableFuture::isDone);
        assertThat(coordinator.waiting(TARGET)).isEqualTo(SHARDS.subList(0, waiters.size()));
        assertThat(coordinator.rollouts()).hasSize(1);

        assertThat(first + " " + report(Z, START, table(after))).as(name).isEqualTo(outcomes);
        assertThat(waiters).allSatisfy(waiter -> assertThat(waiter).isCompleted());
        SHARDS.forEach(shard -> coordinator.checkpointed(TARGET, shard, table(after)));
        assertThat(coordinator.rollouts()).isEmpty();
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            memo VARCHAR(20)              | remark VARCHAR(20)            | WAIT CONFLICT
            note VARCHAR(20), tax INT     | note VARCHAR(20), tax DATE    | APPLY CONFLICT
            note VARCHAR(20), sku CHAR(6) | note VARCHAR(20), sku CHAR(9) | APPLY ERROR
            """)
    void twoShardsDisagreeUntilOneReportsAgain(String onX, String onY, String outcomes) {
        TableSchema agreed = table("qty INT, " + onX);
        assertThat(report(X, START, agreed) + " " + report(Y, START, table("qty INT, " + onY)))
                .isEqualTo(outcomes);
        assertThat(coordinator.rollouts().get(0).shards().get(1).conflict() != null)
                .isEqualTo(outcomes.endsWith("CONFLICT"));

        assertThat(report(Y, START, agreed)).isEqualTo(outcomes.split(" ", -1)[0]);
        assertThat(report(Z, START, agreed)).isEqualTo("APPLY");
        assertThat(coordinator.rollouts()).isEmpty();
    }

    @Test
    void repeatedReportIsAReplay() {
        SHARDS.forEach(shard -> report(shard, START, MEMO));
        assertThat(report(X, START, MEMO)).isEqualTo("APPLY");
        assertThat(coordinator.rollouts()).isEmpty();
    }

    @Test
    void shardThatRestartsFromAnOlderCheckpointCatchesUp() {
        coordinator.register(TARGET, Y, MEMO);
        assertThat(report(X, START, MEMO)).isEqualTo("APPLY");
    }

    @Test
    void droppedColumnCannotComeBackUntilNoCheckpointHasIt() {
        assertThat(report(X, START, NO_NOTE) + " " + report(X, NO_NOTE, START)).isEqualTo("SKIP ERROR");

        coordinator = new ShardCoordinator(DropStore.inFile(file));
        coordinator.register(TARGET, X, NO_NOTE);
        assertThat(report(X, NO_NOTE, START))
                .as("while the others are not known")
                .isEqualTo("ERROR");
        assertThat(coordinator.rollouts().get(0).shards().get(0))
                .isEqualTo(new Rollout.Shard(X, NO_NOTE, null, null, Set.of("note")));

        coordinator.register(TARGET, Y, NO_NOTE);
        coordinator.register(TARGET, Z, START);
        assertThat(report(Z, START, NO_NOTE) + " " + report(X, NO_NOTE, START)).isEqualTo("APPLY ERROR");
        coordinator.checkpointed(TARGET, Z, NO_NOTE);
        assertThat(DropStore.inFile(file).load()).isEmpty();
        assertThat(report(X, NO_NOTE, START)).isEqualTo("APPLY");
    }

    @Test
    void waitEndsAReportAndRefusalUndoesIt() {
        TableSchema wide = table("qty BIGINT, note VARCHAR(20)");
        SchemaChange widen = new SchemaChange("widen", START, wide);
        SchemaChange drop = new SchemaChange("drop", wide, table("qty BIGINT"));
        SchemaChange addBack = new SchemaChange("add", drop.after(), wide);
        assertThat(coordinator.report(TARGET, X, List.of(widen, drop, addBack))).isInstanceOf(Decision.Refused.class);
        assertThat(coordinator.rollouts()).isEmpty();

        SchemaChange rename = new SchemaChange("rename", wide, table("qty BIGINT, memo VARCHAR(20)"));
        SchemaChange later = new SchemaChange("later", rename.after(), MEMO);
        Decision.Wait wait = (Decision.Wait) coordinator.report(TARGET, X, List.of(widen, rename, later));
        assertThat(wait.apply()).containsExactly("widen");
        assertThat(wait.held()).containsExactly(rename, later);
    }

    @Test
    void forgettingTheLastLaggardReleasesTheOthers() {
        coordinator.expect(TARGET, new Location("north", TARGET));
        report(X, START, MEMO);
        report(X, START, MEMO);
        report(Y, START, MEMO);
        assertThat(waiters.get(0)).isCompletedExceptionally();
        coordinator.forget(TARGET, Z);
        assertThat(waiters.subList(1, 3))
                .allSatisfy(waiter -> assertThat(waiter).isCompleted());
        assertThat(report(X, START, MEMO)).isEqualTo("APPLY");
    }

    @Test
    void dropThatCannotBeStoredDoesNotHappen() throws IOException {
        Files.createFile(file.getParent());
        assertThatThrownBy(() -> report(X, START, NO_NOTE))
                .isInstanceOf(DiffException.class)
                .hasMessageContaining("drops");
        assertThat(coordinator.rollouts()).isEmpty();
    }

    @Test
    void storeThatIsCutShortOrOfAnotherVersionIsRefused() throws IOException {
        report(X, START, NO_NOTE);
        String whole = Files.readString(file);
        for (String damaged :
                List.of(whole.substring(0, whole.length() - 9), whole.replace("version 1", "version 2"), "")) {
            Files.writeString(file, damaged);
            assertThatThrownBy(() -> new ShardCoordinator(DropStore.inFile(file)))
                    .isInstanceOf(DiffException.class)
                    .hasMessageContaining("Restore the file");
        }
    }
}
