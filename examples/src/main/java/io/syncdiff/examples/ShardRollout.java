package io.syncdiff.examples;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import io.syncdiff.schema.shard.Decision;
import io.syncdiff.schema.shard.DropStore;
import io.syncdiff.schema.shard.SchemaChange;
import io.syncdiff.schema.shard.ShardCoordinator;
import io.syncdiff.schema.shard.TableSchema;
import java.nio.file.Path;
import java.util.List;

/** Takes three shards through two schema changes, as a tool that merges them would. It needs no server. */
public final class ShardRollout {
    private static final TableName TARGET = new TableName("shop", "orders");

    private ShardRollout() {}

    /** Takes the file in which to keep dropped columns. */
    public static void main(String[] args) {
        TableSchema first = TableSchema.parse("CREATE TABLE orders (id INT PRIMARY KEY, qty INT, note VARCHAR(20))");
        TableSchema second = TableSchema.parse("CREATE TABLE orders (id INT PRIMARY KEY, note VARCHAR(20))");
        TableSchema third = TableSchema.parse("CREATE TABLE orders (id INT PRIMARY KEY, memo VARCHAR(20))");
        List<SchemaChange> changes = List.of(
                new SchemaChange("ALTER TABLE orders DROP qty", first, second),
                new SchemaChange("ALTER TABLE orders RENAME COLUMN note TO memo", second, third));
        List<Location> shards =
                List.of(new Location("east", TARGET), new Location("north", TARGET), new Location("west", TARGET));

        ShardCoordinator coordinator = new ShardCoordinator(DropStore.inFile(Path.of(args[0])));
        shards.forEach(shard -> coordinator.register(TARGET, shard, first));
        for (SchemaChange change : changes) {
            shards.forEach(shard -> report(coordinator, shard, List.of(change)));
        }
        shards.forEach(shard -> coordinator.checkpointed(TARGET, shard, third));
        System.out.println("open rollouts: " + coordinator.rollouts().size());
    }

    private static void report(ShardCoordinator coordinator, Location shard, List<SchemaChange> changes) {
        Decision decision = coordinator.report(TARGET, shard, changes);
        // A real tool runs these on the target, and takes "already done" for success.
        decision.apply().forEach(statement -> System.out.println(shard.instance() + " applies " + statement));
        if (decision instanceof Decision.Wait wait) {
            System.out.println(shard.instance() + " waits");
            wait.released().thenRun(() -> report(coordinator, shard, wait.held()));
        } else if (!(decision instanceof Decision.Proceed)) {
            throw new IllegalStateException(shard + " must stop: " + decision);
        } else if (decision.apply().isEmpty()) {
            System.out.println(shard.instance() + " skips");
        }
    }
}
