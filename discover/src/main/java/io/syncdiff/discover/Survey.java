package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.syncdiff.model.Location;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.TextRow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of the chosen schemas, with their definitions. */
final class Survey {
    private final Map<Location, Table> sources = new LinkedHashMap<>();
    private final Map<TableName, Table> targets = new TreeMap<>();
    private final Set<Location> filled = new HashSet<>();
    private final Set<String> narrowed = new HashSet<>();

    Survey(Inventory inventory, List<Server> from, Server to) {
        List<Server> servers = Stream.concat(from.stream(), Stream.of(to)).toList();
        List<Set<String>> schemas = inventory.inParallel(servers, server -> {
            List<TextRow> rows = inventory.instance(server.name()).query("SHOW DATABASES");
            return server.choose(rows.stream().map(row -> row.get(0)).collect(toSet()));
        });
        keepApart(inventory, servers, schemas);
        List<Catalog> catalogs = inventory.inParallel(
                IntStream.range(0, servers.size()).boxed().toList(),
                i -> Catalog.read(
                        inventory.instance(servers.get(i).name()),
                        inventory.tables(servers.get(i).name()).stream()
                                .filter(table -> schemas.get(i).contains(table.schema()))
                                .toList()));
        for (int i = 0; i < servers.size(); i++) {
            add(
                    servers.get(i),
                    i == from.size(),
                    inventory.tables(servers.get(i).name()),
                    catalogs.get(i));
        }
        require(!sources.isEmpty(), "The accounts see no table in the sources' schemas. Grant SELECT on them.");
    }

    /** In the order of the servers, then of the names. */
    Map<Location, Table> sources() {
        return sources;
    }

    Map<TableName, Table> targets() {
        return targets;
    }

    Table source(Location location) {
        return requireNonNull(sources.get(location));
    }

    Table target(TableName name) {
        return requireNonNull(targets.get(name));
    }

    /** Whether the statistics say that a source table has rows. */
    boolean seemsFilled(Location location) {
        return filled.contains(location);
    }

    /** Whether the user has said which of a server's schemas take part. */
    boolean isNarrowed(String instance) {
        return narrowed.contains(instance);
    }

    private void add(Server server, boolean isTarget, List<TableName> names, Catalog catalog) {
        if (!server.schemas().isEmpty()) {
            narrowed.add(server.name());
        }
        for (TableName name : names) {
            Table table = catalog.table(name).orElse(null);
            Location location = new Location(server.name(), name);
            if (table != null && isTarget) {
                targets.put(name, table);
            } else if (table != null) {
                sources.put(location, table);
                if (catalog.stats(name).rows() > 0) {
                    filled.add(location);
                }
            }
        }
    }

    /** On one server a schema has one role. The entry that names it more plainly keeps it. */
    private static void keepApart(Inventory inventory, List<Server> servers, List<Set<String>> schemas) {
        for (int i = 0; i < servers.size(); i++) {
            for (int j = i + 1; j < servers.size(); j++) {
                Server one = servers.get(i);
                Server other = servers.get(j);
                if (!inventory.areSame(one.name(), other.name())) {
                    continue;
                }
                for (String schema : new TreeSet<>(Sets.intersection(schemas.get(i), schemas.get(j)))) {
                    int order = Integer.compare(claim(one, schema), claim(other, schema));
                    require(
                            order != 0,
                            one.name() + " and " + other.name()
                                    + " are one server, and have schemas in common. Give each its own schemas.");
                    schemas.get(order < 0 ? i : j).remove(schema);
                }
            }
        }
    }

    private static int claim(Server server, String schema) {
        return server.schemas().isEmpty() ? 0 : server.schemas().contains(schema) ? 2 : 1;
    }
}
