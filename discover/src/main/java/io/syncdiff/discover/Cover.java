package io.syncdiff.discover;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Verify;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.syncdiff.core.Route;
import io.syncdiff.core.pairing.Router;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds few routes that catch just the given tables or schemas. The router judges each against all that a server has. */
final class Cover {
    private final Map<String, NavigableMap<String, List<TableName>>> byName = new HashMap<>();
    private final boolean wholeSchemas;

    /** With {@code wholeSchemas}, it makes routes of schemas, and a schema is a location with an empty table name. */
    Cover(Map<String, List<TableName>> tables, boolean wholeSchemas) {
        this.wholeSchemas = wholeSchemas;
        tables.forEach((instance, names) -> byName.put(
                instance,
                names.stream()
                        .map(name -> wholeSchemas ? new TableName(name.schema(), "") : name)
                        .distinct()
                        .collect(groupingBy(
                                name -> Identifier.fold(wholeSchemas ? name.schema() : name.table()),
                                TreeMap::new,
                                toList()))));
    }

    static Location schemaOf(Location table) {
        return new Location(table.instance(), new TableName(table.table().schema(), ""));
    }

    /**
     * The routes, each with what it catches. A route is for the servers of those tables alone.
     *
     * @param target with an empty table name, tables keep their names
     */
    List<Caught> of(Collection<Location> members, TableName target) {
        List<Caught> routes = new ArrayList<>();
        Multimaps.asMap(Multimaps.index(members, member -> Names.family(member.table())))
                .values()
                .forEach(family -> cover(family, target, routes));
        return routes;
    }

    private void cover(List<Location> members, TableName target, List<Caught> routes) {
        Patterns schemas = patterns(members, TableName::schema);
        Patterns tables = patterns(members, TableName::table);
        Map<String, List<Location>> byInstance = Multimaps.asMap(Multimaps.index(members, Location::instance));
        String prefix = Identifier.fold(wholeSchemas ? schemas.prefix() : tables.prefix());
        for (boolean exactCase : new boolean[] {false, true}) {
            for (List<String> patterns : Lists.cartesianProduct(schemas.candidates(), tables.candidates())) {
                Route route = Route.tables(patterns.get(0), patterns.get(1), target.schema(), target.table())
                        .caseSensitive(exactCase);
                Router router = new Router(List.of(route));
                if (byInstance.values().stream().allMatch(wanted -> catchesJust(router, prefix, wanted))) {
                    routes.add(new Caught(route, members));
                    return;
                }
            }
        }
        Verify.verify(members.size() > 1, "a literal route catches more than its table");
        Collection<List<Location>> parts =
                byInstance.size() > 1 ? byInstance.values() : Lists.partition(members, (members.size() + 1) / 2);
        parts.forEach(part -> cover(part, target, routes));
    }

    private boolean catchesJust(Router router, String prefix, List<Location> wanted) {
        Set<TableName> names = wanted.stream().map(Location::table).collect(toSet());
        Predicate<TableName> caught = name -> !router.candidates(name).isEmpty();
        return requireNonNull(byName.get(wanted.get(0).instance()))
                        .subMap(prefix, prefix + Character.MAX_VALUE)
                        .values()
                        .stream()
                        .flatMap(List::stream)
                        .noneMatch(name -> !names.contains(name) && caught.test(name))
                && names.stream().allMatch(caught);
    }

    private static Patterns patterns(List<Location> members, Function<TableName, String> part) {
        SortedSet<String> names = new TreeSet<>();
        members.forEach(member -> names.add(part.apply(member.table())));
        return Patterns.of(names);
    }

    /** A route and all that it catches. */
    record Caught(Route route, List<Location> members) {}
}
