package io.syncdiff.discover;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.syncdiff.core.Database;
import io.syncdiff.core.Route;
import io.syncdiff.core.pairing.Router;
import io.syncdiff.model.Location;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The parts of a configuration, as they are gathered. */
final class Blueprint {
    /** Schemas that no target has. Routes lead tables there to keep them from their namesakes. */
    static final String UNMATCHED = "syncdiff_unmatched";

    static final String NOT_COMPARED = "syncdiff_not_compared";

    private static final int LONGEST_NAME = 48;

    final List<Database> sources;
    final Database target;
    final Map<String, Object> settings = new LinkedHashMap<>();
    final Set<String> passwordElsewhere = new HashSet<>();
    final List<Rule> rules = new ArrayList<>();
    final Set<String> filter = new LinkedHashSet<>();
    final List<TableConfig> tableConfigs = new ArrayList<>();
    final List<Leftover> leftovers = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    String intro = "";

    private final Multiset<String> routeNames = HashMultiset.create();

    /** There are no sources if DM knows the servers. */
    Blueprint(List<Database> sources, Database target) {
        this.sources = List.copyOf(sources);
        this.target = target;
    }

    /** Adds a route for some sources, and names it after its target. */
    void addRoute(Route route, Set<String> instances, String remark) {
        String name = key(route.targetSchema(), route.targetTable());
        int earlier = routeNames.add(name, 1);
        rules.add(new Rule(route.name(earlier == 0 ? name : name + "--" + (earlier + 1)), instances, remark));
    }

    /** A bare TOML key after a table's name. It never holds two hyphens in a row. */
    static String key(String schema, String table) {
        String key = (schema + "-" + table).replaceAll("\\W+", "-").replaceAll("^-|-$", "");
        return key.isEmpty() ? "rule" : Ascii.truncate(key, LONGEST_NAME, "_");
    }

    List<Route> routesOf(String instance) {
        return rules.stream()
                .filter(rule -> rule.instances().contains(instance))
                .map(Rule::route)
                .toList();
    }

    /** Where the routes so far take a source table. */
    Function<Location, Optional<TableName>> landing() {
        Map<String, Router> routers = new HashMap<>();
        sources.forEach(source -> routers.put(source.name(), new Router(routesOf(source.name()))));
        return source -> requireNonNull(routers.get(source.instance())).target(source.table());
    }

    /** Turns fix files off, since under these rules they could do harm. */
    void withholdRepairs(String reason) {
        settings.put("export-fix-sql", false);
        notes.add("export-fix-sql is off: " + reason);
    }

    Proposal proposal(String text, Map<TableName, List<Location>> matches) {
        return new Proposal(
                text,
                matches,
                rules.size(),
                leftovers,
                notes.stream().map(Printable::of).toList());
    }

    /** A route, the names of the sources that have it, and a line about it. */
    record Rule(Route route, Set<String> instances, String remark) {}

    /** Keys under {@code table-configs} for one target table. */
    record TableConfig(TableName table, Map<String, Object> keys) {}
}
