package io.syncdiff.schema.structure;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.Location;
import io.syncdiff.mysql.structure.Check;
import io.syncdiff.mysql.structure.ForeignKey;
import io.syncdiff.schema.shard.TableSchema;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one or more source tables of a target table. A key or constraint is owed only if every one of them has it. */
record Shards(List<Definition> all) {

    Definition first() {
        return all.get(0);
    }

    /** The folded names of the columns that any shard has. */
    List<String> columnNames() {
        return all.stream()
                .flatMap(shard -> shard.columns().keySet().stream())
                .distinct()
                .toList();
    }

    /** Each different definition of a column, with the shards that have it. */
    Map<Column, List<Location>> versions(String name) {
        Map<Column, List<Location>> versions = new LinkedHashMap<>();
        Map<Column, Column> spellings = new LinkedHashMap<>();
        for (Definition shard : all) {
            Column column = shard.column(name);
            if (column != null) {
                Column first = spellings.computeIfAbsent(
                        column,
                        unseen -> versions.keySet().stream()
                                .filter(known -> alone(known).equals(alone(unseen)))
                                .findFirst()
                                .orElse(unseen));
                versions.computeIfAbsent(first, key -> new ArrayList<>())
                        .add(shard.catalog().location());
            }
        }
        return versions;
    }

    List<Location> lacking(String name) {
        return all.stream()
                .filter(shard -> shard.column(name) == null)
                .map(shard -> shard.catalog().location())
                .toList();
    }

    /** The least definition that covers the column on every shard, and the target's if given; null if there is none. */
    @Nullable
    Column joined(String name, @Nullable Column target) {
        List<Column> columns = new ArrayList<>(versions(name).keySet());
        Column first = columns.get(0);
        boolean everywhere = lacking(name).isEmpty();
        if (target != null) {
            columns.add(target.withType(target.type().collatedAs(first.type())));
        } else if (everywhere && columns.size() == 1) {
            return first;
        }
        List<TableSchema> schemas =
                new ArrayList<>(columns.stream().map(Shards::alone).toList());
        if (!everywhere) {
            schemas.add(TableSchema.of(List.of(), List.of()));
        }
        return TableSchema.join(schemas)
                .toOptional()
                .map(join -> join.columns().get(Identifier.fold(name)))
                .map(column -> target == null
                        ? column.named(first.name())
                        : column.named(target.name()).withType(column.type().collatedAs(target.type())))
                .orElse(null);
    }

    /** A schema of one column, with the index that AUTO_INCREMENT needs. */
    static TableSchema alone(Column column) {
        Index index = new Index("i", false, "BTREE", List.of(new Index.Part(column.name(), null, 0, false)), true);
        return TableSchema.of(List.of(column), List.of(index));
    }

    /** The indexes that all have, each as strict as it is on all. */
    List<Index> indexes() {
        List<Index> unique = common(Definition::indexes, (a, b) -> b.unique() && IndexComparison.sameParts(a, b));
        return common(Definition::indexes, IndexComparison::sameParts).stream()
                .map(index -> !index.unique() || unique.contains(index)
                        ? index
                        : new Index(index.isPrimary() ? "" : index.name(), false, index.method(), index.parts(), true))
                .toList();
    }

    List<ForeignKey> foreignKeys() {
        return common(Definition::foreignKeys, (a, b) -> ConstraintComparison.same(a, b, false));
    }

    List<Check> checks() {
        return common(Definition::checks, ConstraintComparison::same);
    }

    private <T> List<T> common(Function<Definition, List<T>> part, BiPredicate<T, T> same) {
        return part.apply(first()).stream()
                .filter(item -> all.stream()
                        .skip(1)
                        .allMatch(shard -> part.apply(shard).stream().anyMatch(other -> same.test(item, other))))
                .toList();
    }

    /** Whether any shard has something that passes the test. */
    <T> boolean anyHas(Function<Definition, List<T>> part, Predicate<T> test) {
        return all.stream().flatMap(shard -> part.apply(shard).stream()).anyMatch(test);
    }

    /** The highest counter; 0 if there is none. */
    BigInteger nextAutoIncrement() {
        return all.stream()
                .map(shard -> shard.catalog().stats().nextAutoIncrement())
                .filter(Objects::nonNull)
                .reduce(BigInteger.ZERO, BigInteger::max);
    }
}
