package io.syncdiff.discover;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.syncdiff.core.Database;
import io.syncdiff.core.Route;
import io.syncdiff.core.engine.TablePair;
import io.syncdiff.core.pairing.NamePattern;
import io.syncdiff.core.pairing.Router;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Location;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Turns an old file's rules into today's, so that patterns stay patterns, and then proves them against the servers. The
 * new file is written even if that fails, since it is the place to mend them.
 */
final class Conversion {
    private final OldFile old;
    private final BiFunction<Side, Database, Database> credentials;
    private final Blueprint blueprint;
    private final Map<TableName, List<Location>> matches = new HashMap<>();

    Conversion(OldFile old, BiFunction<Side, Database, Database> credentials) {
        this.old = old;
        this.credentials = credentials;
        blueprint = old.blueprint();
    }

    Proposal run() {
        if (blueprint.sources.isEmpty()) {
            blueprint.notes.add("DM supplies the servers and the routes when the file is run.");
        } else {
            try (Inventory inventory = new Inventory(blueprint, credentials)) {
                prove(inventory);
            } catch (DiffException e) {
                blueprint.notes.add("The rules are NOT proved against the servers. " + e.getMessage());
            }
        }
        return blueprint.proposal(ConfigText.of(blueprint), matches);
    }

    private void prove(Inventory inventory) {
        keepUnlistedOut(inventory);
        Map<TableName, TablePair> pairs = Maps.uniqueIndex(inventory.pair(ConfigText.of(blueprint)), TablePair::target);
        for (TablePair pair : pairs.values()) {
            List<Location> sources =
                    pair.sources().stream().map(TablePair.Source::location).toList();
            if (!pair.onTarget()) {
                sources.forEach(source -> blueprint.leftovers.add(Leftover.notOnTarget(source)));
            } else if (sources.isEmpty()) {
                blueprint.leftovers.add(Leftover.onlyOnTarget(new Location(blueprint.target.name(), pair.target())));
            } else {
                matches.put(pair.target(), sources);
            }
        }
        for (Blueprint.Rule rule : blueprint.rules) {
            Router router = new Router(List.of(rule.route()));
            if (rule.instances().stream()
                    .flatMap(instance -> inventory.tables(instance).stream())
                    .allMatch(name -> router.route(name).isEmpty())) {
                blueprint.notes.add("The route " + rule.route().name() + " catches no table. Check its patterns.");
            }
        }
        blueprint.tableConfigs.replaceAll(config -> withoutUnknownColumns(inventory, config));
        blueprint.intro += " The router has proved its rules against the servers' tables.";
    }

    /** In the old layouts a list of source tables is complete. Today a namesake on another source would join them. */
    private void keepUnlistedOut(Inventory inventory) {
        Function<Location, Optional<TableName>> landing = blueprint.landing();
        inventory.sourceTables().forEach((instance, names) -> {
            for (TableName name : names) {
                Set<String> listed = old.listedSources().get(name);
                if (listed != null
                        && !listed.contains(instance)
                        && landing.apply(new Location(instance, name)).equals(Optional.of(name))) {
                    blueprint.addRoute(
                            Route.tables(
                                    NamePattern.escapeForRoute(name.schema()),
                                    NamePattern.escapeForRoute(name.table()),
                                    Blueprint.NOT_COMPARED,
                                    ""),
                            Set.of(instance),
                            "The old file does not list this table among the sources of its namesake.");
                }
            }
        });
    }

    /** The old tools passed over an ignored column that does not exist. Today that is an error. */
    private Blueprint.TableConfig withoutUnknownColumns(Inventory inventory, Blueprint.TableConfig config) {
        List<Location> sources = matches.get(config.table());
        if (sources == null || !(config.keys().get("ignore-columns") instanceof List<?> ignored)) {
            return config;
        }
        List<Location> all = new ArrayList<>(sources);
        all.add(new Location(blueprint.target.name(), config.table()));
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Multimaps.asMap(Multimaps.index(all, Location::instance)).forEach((instance, locations) -> {
            List<TableName> names = Lists.transform(locations, Location::table);
            Catalog catalog = Catalog.read(inventory.instance(instance), names);
            names.forEach(name -> catalog.table(name)
                    .ifPresent(table -> table.columns().forEach(column -> known.add(column.name()))));
        });
        List<String> kept = new ArrayList<>();
        for (Object column : ignored) {
            if (known.contains(column.toString())) {
                kept.add(column.toString());
            } else {
                blueprint.notes.add(
                        config.table() + " has no column " + column + ", so it is no longer listed as ignored.");
            }
        }
        Map<String, Object> keys = new LinkedHashMap<>(config.keys());
        keys.put("ignore-columns", kept);
        return new Blueprint.TableConfig(config.table(), keys);
    }
}
