package io.syncdiff.core;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.List;

/** Says which shards hold their rows back until a schema change has reached the others. Called from many threads. */
@FunctionalInterface
public interface WaitingShards {
    /** No shard ever waits. */
    WaitingShards NONE = new NoWaitingShards();

    /** The shards of that target table that wait now. */
    List<Location> of(TableName target);
}
