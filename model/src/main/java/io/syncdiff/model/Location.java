package io.syncdiff.model;

import java.io.Serializable;

/** A table on one named database: the target table, the source table, or one shard. */
public record Location(String instance, TableName table) implements Serializable {
    @Override
    public String toString() {
        return instance + ":" + table;
    }
}
