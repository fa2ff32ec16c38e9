package io.syncdiff.core;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.io.Serializable;
import java.util.List;

/** The answer where no coordinator is at work. */
record NoWaitingShards() implements WaitingShards, Serializable {
    @Override
    public List<Location> of(TableName target) {
        return List.of();
    }
}
