package io.syncdiff.schema.shard;

import io.syncdiff.model.Finding;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The schemas that the shards of one target table have now.
 *
 * @param versions each different schema, the most widespread first; never empty
 * @param differences what a comparison would hold against the target table, such as a shard that it does not cover
 */
public record ShardVersions(TableName target, List<Version> versions, List<Finding> differences) {

    public ShardVersions {
        versions = List.copyOf(versions);
        differences = List.copyOf(differences);
    }

    /** A schema and the shards that have it. */
    public record Version(TableSchema schema, List<Location> shards) {
        public Version {
            shards = List.copyOf(shards);
        }
    }

    /** Sorts shards into versions. */
    public static ShardVersions of(TableName target, Map<Location, TableSchema> shards, List<Finding> differences) {
        Map<TableSchema, List<Location>> alike = new LinkedHashMap<>();
        shards.forEach((shard, schema) ->
                alike.computeIfAbsent(schema, key -> new ArrayList<>()).add(shard));
        return new ShardVersions(
                target,
                alike.entrySet().stream()
                        .map(entry -> new Version(entry.getKey(), entry.getValue()))
                        .sorted(Comparator.comparingInt(
                                version -> -version.shards().size()))
                        .toList(),
                differences);
    }

    /** The join of all versions. */
    public Join join() {
        return TableSchema.join(versions.stream().map(Version::schema).toList());
    }
}
