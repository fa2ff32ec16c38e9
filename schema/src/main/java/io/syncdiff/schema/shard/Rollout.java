package io.syncdiff.schema.shard;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shards of one target table while a change makes its way through them. */
public record Rollout(TableName target, List<Shard> shards) {

    public Rollout {
        shards = List.copyOf(shards);
    }

    /** The shards that hold their rows back, since they wait or are in conflict. */
    public List<Location> waiting() {
        return shards.stream()
                .filter(shard -> shard.pending() != null)
                .map(Shard::location)
                .toList();
    }

    /**
     * Where one shard stands.
     *
     * @param current null if it is not known yet
     * @param pending the schema that it waits to take on
     * @param conflict why that contradicts another shard
     * @param droppedColumns columns that it has dropped, whose values the target may still hold
     */
    public record Shard(
            Location location,
            @Nullable TableSchema current,
            @Nullable TableSchema pending,
            @Nullable String conflict,
            Set<String> droppedColumns) {
        public Shard {
            droppedColumns = Set.copyOf(droppedColumns);
        }
    }
}
