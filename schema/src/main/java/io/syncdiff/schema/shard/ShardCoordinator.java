package io.syncdiff.schema.shard;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import io.syncdiff.schema.shard.Member.Pending;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Decides, for a tool that merges shards into one table, which of the shards' DDL statements to run on the target and
 * when. It runs nothing itself. Safe for many threads; calls take effect one at a time, and a call whose store fails
 * has no effect.
 *
 * <p>Only dropped columns are stored. After a restart, {@link #register} every shard with the schema in its checkpoint,
 * and then let the shards report again from there.
 */
public final class ShardCoordinator {
    private final DropStore store;
    private final Map<TableName, ShardGroup> groups = new TreeMap<>();

    /** A coordinator that carries on from the drops in the store. */
    public ShardCoordinator(DropStore store) {
        this.store = store;
        store.load()
                .forEach((target, shards) ->
                        groups.put(target, new ShardGroup(Maps.transformValues(shards, Member.UNKNOWN::withDropped))));
    }

    /** Adds a shard whose schema is not known yet. It stays out of joins until it is registered or reports. */
    public void expect(TableName target, Location shard) {
        edit(target, group -> group.update(shard, member -> member));
    }

    /** Adds or replaces a shard, on {@code CREATE TABLE} or from its checkpoint. Its stored drops stay. */
    public void register(TableName target, Location shard, TableSchema schema) {
        edit(target, group -> {
            group.update(shard, member -> member.at(schema).savedAt(schema));
            group.releaseIfSettled();
        });
    }

    /** Removes a shard, on {@code DROP TABLE}. This releases those that waited for it alone. */
    public void forget(TableName target, Location shard) {
        edit(target, group -> {
            group.members().remove(shard);
            group.releaseIfSettled();
        });
    }

    /** Says that the shard has saved a checkpoint with that schema, and so will not replay anything before it. */
    public void checkpointed(TableName target, Location shard, TableSchema schema) {
        edit(target, group -> group.members().computeIfPresent(shard, (location, member) -> member.savedAt(schema)));
    }

    /** Reports a shard's statements, in the order in which it ran them. */
    public Decision report(TableName target, Location shard, List<SchemaChange> changes) {
        return transact(target, group -> group.report(shard, changes));
    }

    /** The tables whose shards differ, or have something pending or a stored drop, by name. */
    public synchronized List<Rollout> rollouts() {
        return groups.entrySet().stream()
                .flatMap(entry -> entry.getValue().rollout(entry.getKey()).stream())
                .toList();
    }

    /** The shards that hold back their rows for that table, because they wait or are in conflict. */
    public synchronized List<Location> waiting(TableName target) {
        return group(target).rollout(target).map(Rollout::waiting).orElse(List.of());
    }

    private ShardGroup group(TableName target) {
        return groups.getOrDefault(target, new ShardGroup(Map.of()));
    }

    private void edit(TableName target, Consumer<ShardGroup> change) {
        transact(target, group -> {
            change.accept(group);
            return new Decision.Proceed(List.of());
        });
    }

    private Decision transact(TableName target, Function<ShardGroup, Decision> change) {
        Decision decision;
        Set<Pending> ended;
        ShardGroup edited;
        synchronized (this) {
            ShardGroup old = group(target);
            edited = new ShardGroup(old.members());
            decision = change.apply(edited);
            if (decision instanceof Decision.Refused) {
                return decision;
            }
            edited.retireDrops();
            if (!edited.drops().equals(old.drops())) {
                save(target, edited);
            }
            groups.put(target, new ShardGroup(edited.members()));
            ended = Sets.difference(pending(old), pending(edited));
        }
        // Waiters run here, outside the lock, and may call back.
        edited.released().forEach(waiter -> waiter.released().complete(null));
        ended.forEach(waiter -> waiter.released().cancel(false));
        return decision;
    }

    private static Set<Pending> pending(ShardGroup group) {
        return group.members().values().stream()
                .map(Member::pending)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private void save(TableName target, ShardGroup edited) {
        Map<TableName, Map<Location, Set<String>>> drops =
                new LinkedHashMap<>(Maps.transformValues(groups, ShardGroup::drops));
        drops.put(target, edited.drops());
        drops.values().removeIf(Map::isEmpty);
        store.save(drops);
    }
}
