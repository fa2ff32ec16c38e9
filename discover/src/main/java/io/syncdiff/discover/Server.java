package io.syncdiff.discover;

import static java.util.Objects.requireNonNull;

import io.syncdiff.core.Database;
import io.syncdiff.core.config.ConfigException;
import io.syncdiff.core.config.Nearest;
import io.syncdiff.core.pairing.NamePattern;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A server to look at.
 *
 * @param schemas names, patterns and ranges of numbers; empty for all
 */
record Server(Database database, List<String> schemas) {

    /** The sources, each with a name. Those that have none and differ only in their schemas become one. */
    static List<Server> named(List<Server> sources) {
        Map<Object, Server> joined = new LinkedHashMap<>();
        for (Server source : sources) {
            Database database = source.database();
            joined.merge(database.name().isEmpty() ? requireNonNull(database.login()) : source, source, Server::and);
        }
        List<Server> named = new ArrayList<>();
        for (Server source : joined.values()) {
            named.add(source.orNamed(joined.size() == 1 ? "source" : "source" + (named.size() + 1)));
        }
        return named;
    }

    String name() {
        return database.name();
    }

    Server orNamed(String name) {
        return name().isEmpty() ? new Server(database.name(name), schemas) : this;
    }

    /** Those of the server's schemas that are meant. Each entry must find one, or a misspelt shard would go unnoticed. */
    Set<String> choose(Set<String> present) {
        Set<String> chosen = new HashSet<>(schemas.isEmpty() ? present : Set.of());
        for (String entry : schemas) {
            List<String> found = present.contains(entry)
                    ? List.of(entry)
                    : present.stream()
                            .filter(NamePattern.ofRoute(NumberRanges.toRoutePattern(entry), false)::matches)
                            .toList();
            if (found.isEmpty()) {
                throw new ConfigException("The account sees no schema " + entry + " on " + database + "."
                        + Nearest.hint(entry, present) + " Correct the name, or grant SELECT on it.");
            }
            chosen.addAll(found);
        }
        return chosen;
    }

    private Server and(Server other) {
        return new Server(
                database,
                schemas.isEmpty() || other.schemas.isEmpty()
                        ? List.of()
                        : Stream.concat(schemas.stream(), other.schemas.stream())
                                .toList());
    }
}
