package io.syncdiff.discover;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.syncdiff.core.Route;
import io.syncdiff.core.pairing.Router;
import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.Location;
import io.syncdiff.model.Table;
import io.syncdiff.model.TypeFamily;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What to do about the columns of one target table that no source has and that are named after a row's origin. One whose
 * values follow from the shards' names is verified; any other is ignored.
 *
 * @param remarks say which is which, and why
 */
record Origins(List<Route.OriginColumn> verified, List<String> ignored, List<String> remarks) {
    static final Origins NONE = new Origins(List.of(), List.of(), List.of());

    private static final Pattern NAME = Pattern.compile("_*(?:(?:c|dm|src|source|origin|orig|shard|from)_?)?"
            + "(?<what>source|instance|origin|shard|schema|db|database|table|tbl)(?:_?(?:name|id|no))?");
    /** The whole name, and the parts of it that migrations are told to keep. */
    private static final List<String> PARTS =
            List.of("(.*)", "([0-9]+)$", "0*([0-9]+)$", "([0-9][0-9_-]*)$", "([^_-]*)$", "[_-](.*)");

    private static final Set<TypeFamily> HOLD_NAMES =
            Set.of(TypeFamily.TEXT, TypeFamily.ENUM, TypeFamily.BINARY, TypeFamily.INTEGER);

    static boolean isNamedLikeOne(String column) {
        return NAME.matcher(Identifier.fold(column)).matches();
    }

    static Origins of(Inventory inventory, Survey survey, Table target, List<Location> shards) {
        List<Column> columns = target.columns().stream()
                .filter(column -> isNamedLikeOne(column.name()) && column.generated() == null)
                .filter(column -> shards.stream()
                        .allMatch(shard ->
                                survey.source(shard).column(column.name()).isEmpty()))
                .toList();
        if (columns.isEmpty()) {
            return NONE;
        }
        Router router = new Router(List.of());
        Map<Location, List<List<String>>> seen = new OriginProbe(inventory, survey, target, columns)
                .read(
                        shards,
                        (shard, column) -> readings(column)
                                .flatMap(reading -> reading.value(router, shard).stream())
                                .collect(toSet()));
        Origins origins = new Origins(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Column column : columns) {
            int at = columns.indexOf(column);
            List<Reading> fitting = readings(column)
                    // A route has one extractor for each of the three names.
                    .filter(reading -> origins.verified.stream().noneMatch(other -> other.origin() == reading.origin()))
                    .filter(reading -> !seen.isEmpty()
                            && seen.entrySet().stream()
                                    .allMatch(rows -> rows.getValue().stream()
                                            .anyMatch(row -> reading.gives(router, rows.getKey(), row.get(at)))))
                    .toList();
            Optional<Reading> reading = choose(fitting, router, shards);
            if (reading.isPresent()) {
                origins.verify(reading.get(), router, shards.get(0));
            } else {
                origins.ignore(column, target, !seen.isEmpty());
            }
        }
        return origins;
    }

    /** The route with the verified columns. */
    Route addTo(Route route) {
        return extracting(route, verified);
    }

    /** Whether the table has unique keys, and each holds an ignored column. */
    boolean dropEveryKeyOf(Table target) {
        List<Index> keys = target.indexes().stream().filter(Index::unique).toList();
        return !keys.isEmpty()
                && keys.stream().allMatch(key -> ignored.stream().anyMatch(column -> holds(key, column)));
    }

    private static boolean holds(Index index, String column) {
        return index.parts().stream().anyMatch(part -> column.equalsIgnoreCase(part.column()));
    }

    /** Readings that fit the sample must also agree on the shards outside it, unless the column's name decides. */
    private static Optional<Reading> choose(List<Reading> fitting, Router router, List<Location> shards) {
        List<Reading> named = fitting.stream().filter(Reading::suitsName).toList();
        List<Reading> readings = named.isEmpty() ? fitting : named;
        return readings.stream()
                .findFirst()
                .filter(first -> shards.stream().allMatch(shard -> {
                    Optional<String> value = first.value(router, shard);
                    return value.isPresent()
                            && readings.stream()
                                    .allMatch(
                                            other -> other.value(router, shard).equals(value));
                }));
    }

    private void verify(Reading reading, Router router, Location example) {
        verified.add(reading.extractor());
        remarks.add("The origin column " + reading.column().name() + " is verified: it follows from the name of the "
                + Identifier.fold(reading.origin().name()) + ", as \""
                + reading.value(router, example).orElseThrow() + "\" for " + example + ".");
    }

    private void ignore(Column column, Table target, boolean rowsFound) {
        ignored.add(column.name());
        remarks.add("The origin column " + column.name() + " is ignored, so it is neither compared nor repaired: "
                + (rowsFound
                        ? "its values could not be shown to follow from the names."
                        : "no sampled source row was found on the target, to show what it holds."));
        List<String> indexes = target.indexes().stream()
                .filter(index -> holds(index, column.name()))
                .map(Index::name)
                .toList();
        if (!indexes.isEmpty()) {
            remarks.add("That drops its indexes (" + String.join(", ", indexes)
                    + "). With no unique key left, rows are matched by all their values.");
        }
    }

    private static Stream<Reading> readings(Column column) {
        return Stream.of(Route.Origin.values())
                .filter(origin -> HOLD_NAMES.contains(column.type().family()))
                .flatMap(origin -> PARTS.stream().map(regex -> Reading.of(column, origin, regex)));
    }

    private static Route extracting(Route route, List<Route.OriginColumn> columns) {
        return new Route(
                route.name(),
                route.schemaPattern(),
                route.tablePattern(),
                route.targetSchema(),
                route.targetTable(),
                route.caseSensitive(),
                columns);
    }

    /** One way in which a column's values might follow from a name. The route only carries the extractor. */
    private record Reading(Column column, Route route) {

        static Reading of(Column column, Route.Origin origin, String regex) {
            return new Reading(
                    column,
                    extracting(Route.schemas("*", "*"), List.of(new Route.OriginColumn(origin, regex, column.name()))));
        }

        Route.OriginColumn extractor() {
            return route.originColumns().get(0);
        }

        Route.Origin origin() {
            return extractor().origin();
        }

        /** What the column would hold for a shard; empty if it cannot hold that. */
        Optional<String> value(Router router, Location shard) {
            return stored(requireNonNull(router.originValues(route, shard).get(column.name())));
        }

        boolean gives(Router router, Location shard, String cell) {
            return stored(cell)
                    .filter(text -> value(router, shard).equals(Optional.of(text)))
                    .isPresent();
        }

        boolean suitsName() {
            Matcher name = NAME.matcher(Identifier.fold(column.name()));
            return name.matches()
                    && switch (origin()) {
                        case TABLE -> name.group("what").matches("table|tbl");
                        case SCHEMA -> name.group("what").matches("schema|db|database");
                        case SOURCE -> name.group("what").matches("source|instance");
                    };
        }

        private Optional<String> stored(String text) {
            if (column.type().family() != TypeFamily.INTEGER) {
                return Optional.of(text).filter(value -> !value.isEmpty());
            }
            return text.matches("\\d+") ? Optional.of(new BigInteger(text).toString()) : Optional.empty();
        }
    }
}
