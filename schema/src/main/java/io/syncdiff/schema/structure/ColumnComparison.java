package io.syncdiff.schema.structure;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Location;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compares the columns that both sides have. */
final class ColumnComparison {
    private final TableScope scope;
    private final Shards shards;
    /** Columns by their two collations, as a migration changes them all alike. */
    private final SetMultimap<List<ColumnType>, String> recollated = LinkedHashMultimap.create();

    ColumnComparison(TableScope scope) {
        this.scope = scope;
        shards = scope.shards();
    }

    void run() {
        for (String name : shards.columnNames()) {
            Column target = scope.target().column(name);
            if (target != null) {
                compare(name, target);
            }
        }
        recollated.asMap().forEach((types, columns) -> {
            boolean charset =
                    !Objects.equals(types.get(0).charset(), types.get(1).charset());
            scope.note(
                    charset ? Kind.CHARSET : Kind.COLLATION,
                    String.join(",", columns),
                    Words.sides(
                                    "the collation of " + Words.some(columns),
                                    String.valueOf(types.get(0).collation()),
                                    String.valueOf(types.get(1).collation()))
                            + (charset ? ", which has other characters" : ", which may sort and match text otherwise"));
        });
        compareOrder();
    }

    private void compare(String name, Column target) {
        Column only = shards.all().size() == 1 ? shards.first().column(name) : null;
        if (only != null) {
            new ColumnPair(scope, only, target, false).compare();
            noteCollation(only, target);
        } else {
            compareShards(name, target);
        }
    }

    private void compareShards(String name, Column target) {
        Map<Column, List<Location>> versions = shards.versions(name);
        List<Location> lacking = shards.lacking(name);
        Column first = versions.keySet().iterator().next();
        boolean oneCollation = versions.keySet().stream()
                .allMatch(v -> Objects.equals(v.type().collation(), first.type().collation()));
        List<Location> uncovered = new ArrayList<>();
        if (versions.size() > 1) {
            // A collation that all shards share is judged as it is for one source.
            Column cover = oneCollation ? target.withType(target.type().collatedAs(first.type())) : target;
            versions.forEach((version, where) -> {
                if (!Shards.alone(version).compare(Shards.alone(cover)).atMost()) {
                    uncovered.addAll(where);
                }
            });
        }
        if (target.needsValue()) {
            uncovered.addAll(lacking);
        }
        if (!uncovered.isEmpty()) {
            Column cover = oneCollation ? shards.joined(name, target) : null;
            scope.add(
                    Kind.UNCOVERED_SHARD,
                    target.name(),
                    "the shards differ in column %s, and the target's %s does not accept the rows of %s"
                            .formatted(target.name(), Ddl.column(target, Dialect.ANY), Words.some(uncovered)),
                    cover == null ? null : scope.remedies().modify(scope.target(), cover));
            return;
        }
        Column source = versions.size() == 1 ? first : Objects.requireNonNullElse(shards.joined(name, null), target);
        new ColumnPair(scope, source, target, !lacking.isEmpty()).compare();
        noteCollation(source, target);
    }

    private void noteCollation(Column source, Column target) {
        ColumnType from = source.type();
        ColumnType to = target.type();
        if (from.collation() != null
                && to.collation() != null
                && !from.collation().equals(to.collation())) {
            recollated.put(
                    List.of(
                            ColumnType.parse("text", from.charset(), from.collation()),
                            ColumnType.parse("text", to.charset(), to.collation())),
                    target.name());
        }
    }

    private void compareOrder() {
        Map<String, Column> target = scope.target().columns();
        for (Definition shard : shards.all()) {
            List<String> from = shard.columns().keySet().stream()
                    .filter(target::containsKey)
                    .toList();
            List<String> to = target.keySet().stream()
                    .filter(shard.columns()::containsKey)
                    .toList();
            if (!from.equals(to)) {
                scope.note(Kind.COLUMN_ORDER, "", Words.sides("the order of columns", from, to));
                return;
            }
        }
    }
}
