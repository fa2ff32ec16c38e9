package io.syncdiff.schema.structure;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Column;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Location;
import io.syncdiff.mysql.Product;
import io.syncdiff.schema.shard.ShardVersions;
import io.syncdiff.schema.shard.TableSchema;
import io.syncdiff.schema.sql.Meaning;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one target table with its sources. */
final class TableComparison {
    private final Catalogs catalogs;
    private final TableMatch match;
    private final TableRemedies remedies;
    private final Shards shards;

    TableComparison(Catalogs catalogs, TableMatch match) {
        this.catalogs = catalogs;
        this.match = match;
        remedies = new TableRemedies(catalogs, match);
        // A table that has to be created gets its ignored columns too.
        ColumnRules own = match.columns();
        ColumnRules rules = match.target() == null ? new ColumnRules(Set.of(), own.renamed(), own.origin()) : own;
        shards = new Shards(match.sources().stream()
                .map(source ->
                        new Projection(catalogs, source, rules, catalogs.renames(source.instance())).definition())
                .toList());
    }

    List<Finding> findings() {
        List<Finding> presence = Presence.findings(match, this::presenceRemedy);
        CatalogTable target = match.target();
        if (target == null || match.sources().isEmpty()) {
            return presence;
        }
        Definition definition = new Projection(
                        catalogs, target, match.columns().forTarget(match.sources()), catalogs.targetNames())
                .definition();
        TableScope scope =
                new TableScope(match.name(), shards, definition, catalogs.dialect(), remedies, new FindingList());
        new ColumnComparison(scope).run();
        new IndexComparison(scope).run();
        new ConstraintComparison(scope, catalogs).run();
        compareCounters(scope);
        compareStorage(scope, target);
        return Stream.concat(presence.stream(), scope.findings().toList().stream())
                .toList();
    }

    ShardVersions versions(Predicate<Finding> accepted) {
        Map<Location, TableSchema> schemas = new LinkedHashMap<>();
        for (Definition shard : shards.all()) {
            schemas.put(
                    shard.catalog().location(), TableSchema.of(shard.columns().values(), shard.indexes()));
        }
        return ShardVersions.of(
                match.name(),
                schemas,
                findings().stream()
                        .filter(accepted.negate().and(Finding::isDifference))
                        .toList());
    }

    private @Nullable String presenceRemedy(Kind kind, String name) {
        return switch (kind) {
            case MISSING_TABLE -> remedies.create(shards);
            case EXTRA_TABLE -> "DROP TABLE " + match.name().quoted() + ";";
            case EXTRA_COLUMN -> remedies.alter("DROP COLUMN " + Identifier.quote(name));
            default -> {
                Column column = shards.versions(name).isEmpty() ? null : shards.joined(name, null);
                yield column == null ? null : remedies.add(column, position(name));
            }
        };
    }

    /** After the nearest earlier column that the target has, or last if it has no later one. */
    private String position(String missing) {
        List<String> names = shards.columnNames();
        int at = names.indexOf(Identifier.fold(missing));
        List<String> present = names.stream()
                .filter(name ->
                        requireNonNull(match.target()).table().column(name).isPresent())
                .toList();
        int earlier =
                (int) names.subList(0, at).stream().filter(present::contains).count();
        return earlier == present.size()
                ? ""
                : earlier == 0 ? " FIRST" : " AFTER " + Identifier.quote(present.get(earlier - 1));
    }

    private void compareCounters(TableScope scope) {
        BigInteger wanted = shards.nextAutoIncrement();
        BigInteger found = scope.target().catalog().stats().nextAutoIncrement();
        if (found == null || found.max(BigInteger.ONE).compareTo(wanted) >= 0) {
            return;
        }
        for (String name : shards.columnNames()) {
            if (!shards.first().counts(name) || !scope.target().counts(name)) {
                continue;
            }
            // Each TiDB node takes a block of ids in advance, so its catalog does not tell which have been used.
            boolean exact = catalogs.target().product() != Product.TIDB
                    && match.sources().stream()
                            .noneMatch(source -> source.instance().product() == Product.TIDB);
            scope.add(
                    exact ? Kind.AUTO_INCREMENT_COUNTER : Kind.COLUMN_OPTION,
                    name,
                    Words.sides("the next AUTO_INCREMENT id", wanted, found)
                            + (exact ? ", so ids would be used again" : "; TiDB's figure is only a hint"),
                    remedies.alter("AUTO_INCREMENT = " + wanted));
        }
    }

    private void compareStorage(TableScope scope, CatalogTable target) {
        for (CatalogTable source : match.sources()) {
            if (!source.table().engine().equalsIgnoreCase(target.table().engine())) {
                scope.note(
                        Kind.ENGINE,
                        "",
                        Words.sides(
                                "the engine",
                                source.table().engine(),
                                target.table().engine()));
            }
            String from = partitioning(source);
            String to = partitioning(target);
            if (!from.equals(to) && !Meaning.ofExpression(from).equals(Meaning.ofExpression(to))) {
                scope.note(Kind.PARTITIONING, "", Words.sides("partitioning", from, to));
            }
        }
    }

    private String partitioning(CatalogTable table) {
        if (!table.table().partitioned()) {
            return "none";
        }
        return catalogs.details(table.instance())
                .partitioning(table.table().name())
                .map(found -> "%s (%s) in %d partitions %s"
                        .formatted(
                                found.method(),
                                found.expression(),
                                found.bounds().size(),
                                String.join(" ", found.bounds()))
                        .strip())
                .orElse("none");
    }
}
