package io.syncdiff.schema.structure;

import static java.util.Comparator.comparing;

import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Meaning;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Compares keys and indexes by what they cover, whatever their names. */
final class IndexComparison {
    private final TableScope scope;
    /** The target's indexes with those on ignored columns, whose names are taken too. */
    private final List<Index> declared;

    IndexComparison(TableScope scope) {
        this.scope = scope;
        declared = scope.target().catalog().table().indexes();
    }

    static boolean sameParts(Index a, Index b) {
        return (a.parts().equals(b.parts()) && a.method().equals(b.method())) || shape(a).equals(shape(b));
    }

    private static List<Object> shape(Index index) {
        boolean ordinary = Ddl.isOrdinary(index);
        List<String> parts = index.parts().stream()
                .map(part -> part.column() == null
                        ? Meaning.ofExpression(Objects.requireNonNull(part.expression()))
                        : Identifier.quote(Identifier.fold(part.column())) + (ordinary ? part.prefix() : 0))
                .toList();
        return List.of(ordinary ? "" : index.method(), parts);
    }

    void run() {
        Shards shards = scope.shards();
        if (shards.all().size() == 1
                && shards.first().indexes().equals(scope.target().indexes())) {
            return;
        }
        List<Index> owed = shards.indexes();
        owed.forEach(this::compare);
        if (owed.stream().noneMatch(Index::unique) && shards.anyHas(Definition::indexes, Index::isPrimary)) {
            scope.note(
                    Kind.SHARD_KEY,
                    "",
                    "the shards have no primary or unique key in common, so their rows have no one identity");
        }
        for (Index index : scope.target().indexes()) {
            if (!shards.anyHas(
                    Definition::indexes, other -> sameParts(index, other) && (other.unique() || !index.unique()))) {
                scope.note(Kind.EXTRA_INDEX, index.name(), "only the target has " + Ddl.index(index));
            }
        }
    }

    private void compare(Index source) {
        Optional<Index> found = scope.target().indexes().stream()
                .filter(index -> sameParts(source, index) && (index.unique() || !source.unique()))
                .max(comparing(index -> index.name().equalsIgnoreCase(source.name())));
        boolean primaryIsFree = declared.stream().noneMatch(Index::isPrimary);
        if (found.isPresent() && !(source.isPrimary() && primaryIsFree)) {
            compareOptions(source, found.get());
        } else if (!scope.dialect().has(source)) {
            scope.note(Kind.UNSUPPORTED, source.name(), "the target's product cannot have " + Ddl.index(source));
        } else {
            scope.add(
                    source.unique() ? Kind.MISSING_KEY : Kind.MISSING_INDEX,
                    source.name(),
                    "the target lacks " + Ddl.index(source),
                    scope.remedies().alter(addition(source)));
        }
    }

    /** An index of the same name gives way only if it is the same one without its uniqueness. */
    private String addition(Index source) {
        Optional<Index> namesake = declared.stream()
                .filter(index -> index.name().equalsIgnoreCase(source.name()))
                .findFirst();
        if (namesake.isPresent() && sameParts(source, namesake.get())) {
            return "DROP KEY " + Identifier.quote(source.name()) + ", ADD "
                    + scope.remedies().index(source, source.name());
        }
        return "ADD " + scope.remedies().index(source, namesake.isPresent() ? "" : source.name());
    }

    private void compareOptions(Index source, Index target) {
        if (!source.name().equalsIgnoreCase(target.name())) {
            scope.note(Kind.INDEX_NAME, source.name(), Words.sides("an index", Ddl.index(source), Ddl.index(target)));
        }
        if (source.visible() != target.visible()) {
            String message = "index %s is invisible on the %s only"
                    .formatted(target.name(), source.visible() ? "target" : "source");
            scope.note(Kind.INDEX_OPTION, source.name(), message);
        } else if (!directions(source).equals(directions(target))) {
            scope.note(Kind.INDEX_OPTION, source.name(), Words.sides("an index", Ddl.index(source), Ddl.index(target)));
        }
    }

    private static List<Boolean> directions(Index index) {
        return index.parts().stream().map(Index.Part::descending).toList();
    }
}
