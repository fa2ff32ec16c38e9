package io.syncdiff.schema.shard;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that the shards of one target table have now.
 *
 * @param targetSchema null if the target has no such table
 * @param versions each different schema, the most widespread first; never empty
 */
public record ShardVersions(TableName target, @Nullable TableSchema targetSchema, List<Version> versions) {

    public ShardVersions {
        versions = List.copyOf(versions);
    }

    /** A schema and the shards that have it. */
    public record Version(TableSchema schema, List<Location> shards) {
        public Version {
            shards = List.copyOf(shards);
        }
    }

    /** Sorts shards into versions. */
    public static ShardVersions of(
            TableName target, @Nullable TableSchema targetSchema, Map<Location, TableSchema> shards) {
        Map<TableSchema, List<Location>> alike = new LinkedHashMap<>();
        shards.forEach((shard, schema) ->
                alike.computeIfAbsent(schema, key -> new ArrayList<>()).add(shard));
        return new ShardVersions(
                target,
                targetSchema,
                alike.entrySet().stream()
                        .map(entry -> new Version(entry.getKey(), entry.getValue()))
                        .sorted(Comparator.comparingInt(
                                version -> -version.shards().size()))
                        .toList());
    }

    /** The join of all versions. */
    public Join join() {
        return TableSchema.join(versions.stream().map(Version::schema).toList());
    }

    /** Why the target's columns do not accept all that a version's do; empty if they do. Indexes play no part. */
    public Optional<String> uncovered(Version version) {
        if (targetSchema == null) {
            return Optional.of("the target has no such table");
        }
        return version.schema().uncoveredBy(targetSchema);
    }
}
