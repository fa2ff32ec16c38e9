package io.syncdiff.core.engine;

import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Coverage;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Location;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.Privileges;
import io.syncdiff.mysql.Product;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a pair's rows can be compared at all, and plans those that can. Thread-safe. */
final class Admission {
    private final Instances instances;
    private final Catalogs catalogs;
    private final Setup setup;
    private final Options options;
    private final Map<Object, Fit> fits = new ConcurrentHashMap<>();

    private final boolean sourceMayHide;

    Admission(Instances instances, Catalogs catalogs, Setup setup, Pairing.Pairs pairs) {
        this.sourceMayHide = pairs.tables().stream()
                        .anyMatch(pair -> pair.sources().isEmpty())
                && Stream.concat(
                                pairs.wildcardSchemas().stream()
                                        .filter(schema -> !schema.instance()
                                                .equals(instances.target().name())),
                                pairs.tables().stream()
                                        .flatMap(pair -> pair.sources().stream())
                                        .map(source -> new Pairing.Schema(
                                                source.location().instance(),
                                                source.location().table().schema())))
                        .anyMatch(schema ->
                                !instances.privileges(schema.instance()).readsSchema(schema.name()));
        this.instances = instances;
        this.catalogs = catalogs;
        this.setup = setup;
        this.options = setup.options();
    }

    SelectedTable admit(TablePair pair) {
        TableOptions table = pair.options();
        List<String> gaps = new ArrayList<>(unreadable(pair));
        waiting(setup, pair.target()).ifPresent(gaps::add);
        if (!gaps.isEmpty() || !pair.onTarget() || pair.sources().isEmpty()) {
            return new SelectedTable(pair, null, coverage(table, null, List.of(), gaps), gaps.isEmpty());
        }
        List<Member> members = members(pair);
        Fit fit = fits.computeIfAbsent(Fit.signature(members, table), signature -> new Fit(members, table));
        ColumnMatch match = fit.match();
        if (members.stream().skip(1).anyMatch(source -> isItself(source, members.get(0)))) {
            gaps.add("the source and the target are the same table on the same server. Point one of them elsewhere.");
        } else if (match.columns().isEmpty()) {
            gaps.add("the sides share no column that is not ignored. Rename columns, or ignore fewer.");
        } else if (fit.identity() == null && !match.partial().isEmpty()) {
            gaps.add(
                    "its shards differ in their columns and share no NOT NULL unique key. Finish the rollout, or ignore "
                            + match.partial() + ".");
        }
        if (options.mode() != Mode.STRUCTURE_ONLY && match.mixesTiDb()) {
            unlikeVectors(members, match).forEach(gaps::add);
        }
        boolean planned = gaps.isEmpty() && options.mode() != Mode.STRUCTURE_ONLY;
        return new SelectedTable(
                pair,
                planned
                        ? new TablePlanner(Blueprint.measure(members, table), instances::named, fit, options).plan()
                        : null,
                coverage(table, match, members, gaps),
                true);
    }

    static Optional<String> waiting(Setup setup, TableName table) {
        return setup.waiting().of(table).stream()
                .findFirst()
                .map(
                        shard -> Printable.of(
                                "shard " + shard
                                        + " holds its rows back until the other shards have made a schema change. Finish the rollout, and run again."));
    }

    /** The GRANT that a schema needs so that a pattern can be said to have found all its tables; empty if it has it. */
    Optional<String> hidden(String instance, String schema) {
        Privileges privileges = instances.privileges(instance);
        return privileges.readsSchema(schema)
                ? Optional.empty()
                : Optional.of(Printable.of("The account on " + instances.named(instance) + " may not read all of "
                        + schema + ", so it may hold tables that cannot be seen." + " Name each table, or run: "
                        + privileges.grant(Identifier.quote(schema) + ".*")));
    }

    private List<String> unreadable(TablePair pair) {
        List<String> gaps = new ArrayList<>();
        for (Location location : instances.locations(pair)) {
            if (!instances.privileges(location.instance()).readsTable(location.table())) {
                gaps.add(denied(location));
            } else if (catalogs.table(location).isEmpty()) {
                gaps.add(Printable.of(location + " was dropped or renamed during the run. Run again."));
            }
        }
        // A table that the account may not read looks like one that is not there.
        if (!pair.onTarget() && !instances.privileges(instances.target().name()).readsTable(pair.target())) {
            gaps.add(denied(new Location(instances.target().name(), pair.target())));
        }
        if (pair.sources().isEmpty() && sourceMayHide) {
            gaps.add(
                    "no source shows this table, but an account there may not read all its tables. Grant it SELECT on them.");
        }
        return gaps;
    }

    private String denied(Location location) {
        return Printable.of("the account on " + instances.named(location.instance()) + " lacks SELECT on all of "
                + location.table() + ". Leave the table out, or run: "
                + instances
                        .privileges(location.instance())
                        .grant(location.table().quoted()));
    }

    private List<Member> members(TablePair pair) {
        TableOptions table = pair.options();
        Map<String, String> renamed = new HashMap<>();
        table.renamedColumns().forEach((source, target) -> renamed.put(Identifier.fold(target), source));
        List<Member> members = new ArrayList<>();
        members.add(member(
                new Location(instances.target().name(), pair.target()), table.targetRange(), Map.of(), Map.of()));
        for (TablePair.Source source : pair.sources()) {
            Map<String, String> constants = new HashMap<>();
            source.originColumns().forEach((column, text) -> constants.put(Identifier.fold(column), text));
            members.add(member(source.location(), table.sourceRange(), renamed, constants));
        }
        return members;
    }

    private Member member(Location location, String range, Map<String, String> renamed, Map<String, String> constants) {
        return new Member(
                instances.named(location.instance()),
                catalogs.table(location).orElseThrow(),
                catalogs.stats(location),
                range,
                renamed,
                constants);
    }

    /** TiDB gives a vector as text and the other products as floats, and neither can give the other's form. */
    private static Stream<String> unlikeVectors(List<Member> members, ColumnMatch match) {
        return IntStream.range(0, match.columns().size())
                .filter(position -> IntStream.range(0, members.size())
                                .filter(i -> match.stored(i, position)
                                        .filter(column -> column.type().family() == TypeFamily.VECTOR)
                                        .isPresent())
                                .mapToObj(i -> members.get(i).instance().product() == Product.TIDB)
                                .distinct()
                                .count()
                        > 1)
                .mapToObj(position -> Printable.of(
                        "the VECTOR column " + match.columns().get(position).name()
                                + " cannot be compared between TiDB and another product. Ignore that column."));
    }

    /** Two containers can agree in name, port and folder, but hardly also in when a table was made. */
    private boolean isItself(Member source, Member target) {
        return source.table().name().equals(target.table().name())
                && instances.areSame(source.instance(), target.instance())
                && source.stats().created().equals(target.stats().created());
    }

    private static Coverage coverage(
            TableOptions table, @Nullable ColumnMatch match, List<Member> members, List<String> gaps) {
        Map<String, Double> tolerances = match == null || table.tolerances().isEmpty()
                ? Map.of()
                : match.columns().stream()
                        .filter(column -> column.tolerance() > 0)
                        .collect(Collectors.toMap(ComparedColumn::name, ComparedColumn::tolerance));
        return new Coverage(
                match == null ? List.of() : match.ignored(),
                match == null ? List.of() : match.partial(),
                match == null ? List.of() : match.lagging(members),
                tolerances,
                table.sourceRange(),
                table.targetRange(),
                gaps,
                false,
                false);
    }
}
