package io.syncdiff.core.engine;

import io.syncdiff.core.config.Nearest;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Location;
import io.syncdiff.model.Printable;
import io.syncdiff.model.Table;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses settings that name a column which none of their tables has: a misspelt name would change the verdict. */
final class ColumnNames {
    private ColumnNames() {}

    static void check(List<TablePair> pairs, Instances instances, Catalogs catalogs) {
        Set<String> problems = new LinkedHashSet<>();
        pairs.stream()
                .filter(pair -> !Objects.equals(pair.options(), TableOptions.NONE))
                .collect(Collectors.groupingBy(TablePair::options, LinkedHashMap::new, Collectors.toList()))
                .forEach((options, tables) -> {
                    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
                    tables.stream()
                            .flatMap(pair -> instances.locations(pair).stream())
                            .forEach(location -> addColumns(catalogs, location, known));
                    Stream.of(
                                    options.ignoredColumns(),
                                    options.splitColumns(),
                                    options.tolerances().keySet(),
                                    options.renamedColumns().keySet(),
                                    options.renamedColumns().values())
                            .flatMap(Collection::stream)
                            .forEach(name -> require(name, known, options.origin(), problems));
                });
        for (TablePair pair : pairs) {
            for (TablePair.Source source : pair.onTarget() ? pair.sources() : List.<TablePair.Source>of()) {
                catalogs.table(source.location()).ifPresent(table -> checkRenames(table, pair.options(), problems));
                if (!source.originColumns().isEmpty()) {
                    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
                    addColumns(catalogs, instances.locations(pair).get(0), known);
                    source.originColumns()
                            .keySet()
                            .forEach(name -> require(name, known, "A route to " + pair.target(), problems));
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new DiffException(DiffException.Code.CONFIG, String.join("\n", problems));
        }
    }

    /** If two columns of a source ended up with one name, one of them would never be compared. */
    private static void checkRenames(Table source, TableOptions options, Set<String> problems) {
        options.renamedColumns().forEach((from, to) -> {
            boolean vacated = options.renamedColumns().keySet().stream().anyMatch(to::equalsIgnoreCase);
            if (!vacated && source.column(from).isPresent() && source.column(to).isPresent()) {
                problems.add(Printable.of(
                        "%s renames the column \"%s\" to \"%s\", which %s has as well. Rename that one too."
                                .formatted(options.origin(), from, to, source.name())));
            }
        });
    }

    private static void addColumns(Catalogs catalogs, Location location, Set<String> names) {
        catalogs.table(location).ifPresent(table -> table.columns().forEach(column -> names.add(column.name())));
    }

    private static void require(String name, Set<String> known, String origin, Set<String> problems) {
        if (!known.isEmpty() && !known.contains(name)) {
            problems.add(Printable.of(origin + " names the column \"" + name + "\", which none of its tables has."
                    + Nearest.hint(name, known)));
        }
    }
}
