package io.syncdiff.core.engine;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Location;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableStats;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.Definitions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The definitions and statistics of the selected tables on every instance, as of one moment. */
public final class Catalogs {
    private final Map<String, Catalog> byInstance = new HashMap<>();

    private Catalogs() {}

    static Catalogs read(Instances instances, List<TablePair> pairs, Definitions definitions) {
        Map<String, Set<TableName>> names = new HashMap<>();
        for (TablePair pair : pairs) {
            for (Location location : instances.locations(pair)) {
                names.computeIfAbsent(location.instance(), name -> new HashSet<>())
                        .add(location.table());
            }
        }
        Catalogs catalogs = new Catalogs();
        catalogs.byInstance.putAll(instances.onEach(
                instance -> Catalog.read(instance, names.getOrDefault(instance.name(), Set.of()), definitions)));
        return catalogs;
    }

    /** Empty if the table does not exist or cannot be seen. */
    public Optional<Table> table(Location location) {
        return catalog(location).table(location.table());
    }

    /** Statistics of a table that {@link #table} has. */
    public TableStats stats(Location location) {
        return catalog(location).stats(location.table());
    }

    private Catalog catalog(Location location) {
        return requireNonNull(byInstance.get(location.instance()));
    }
}
