package io.syncdiff.schema.structure;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.syncdiff.model.Identifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What the settings say about a table's columns. Names match in any letter case.
 *
 * @param ignored by their names on the target
 * @param renamed target names by source name
 * @param origin target columns that name a row's origin
 */
public record ColumnRules(Set<String> ignored, Map<String, String> renamed, List<String> origin) {
    public static final ColumnRules NONE = new ColumnRules(Set.of(), Map.of(), List.of());

    public ColumnRules {
        ignored = ignored.stream().map(Identifier::fold).collect(toUnmodifiableSet());
        renamed = renamed.entrySet().stream()
                .collect(toUnmodifiableMap(entry -> Identifier.fold(entry.getKey()), Map.Entry::getValue, (a, b) -> a));
        origin = origin.stream().map(Identifier::fold).distinct().toList();
    }

    boolean isEmpty() {
        return ignored.isEmpty() && renamed.isEmpty() && origin.isEmpty();
    }

    String onTarget(String sourceColumn) {
        return renamed.getOrDefault(Identifier.fold(sourceColumn), sourceColumn);
    }

    boolean ignores(String column) {
        return ignored.contains(Identifier.fold(column));
    }

    boolean isOrigin(String column) {
        return origin.contains(Identifier.fold(column));
    }

    /**
     * The rules for the target's own table, whose names need no change. An ignored column that no source has counts as an
     * origin column: a key that it was added to still stands for the source's key.
     */
    ColumnRules forTarget(List<CatalogTable> sources) {
        if (isEmpty()) {
            return this;
        }
        Set<String> added = new TreeSet<>(ignored);
        for (CatalogTable source : sources) {
            source.table().columns().forEach(column -> added.remove(Identifier.fold(onTarget(column.name()))));
        }
        return new ColumnRules(
                ignored,
                Map.of(),
                Stream.concat(origin.stream(), added.stream()).toList());
    }
}
