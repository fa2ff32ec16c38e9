package io.syncdiff.discover;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.Table;
import java.util.List;

/** How alike two definitions are. Shards may lag behind the target, so they need not be the same to belong to it. */
final class Likeness {
    private Likeness() {}

    /** The columns' names and kinds of type, in name order, without those that name a row's origin. */
    static List<String> signature(Table table) {
        return table.columns().stream()
                .filter(column -> !Origins.isNamedLikeOne(column.name()))
                .map(column ->
                        Identifier.fold(column.name()) + " " + column.type().family())
                .sorted()
                .toList();
    }

    static boolean isSame(Table source, Table target) {
        return signature(source).equals(signature(target));
    }

    /** Whether the target has more than half of the source's columns. */
    static boolean isClose(Table source, Table target) {
        long shared = source.columns().stream()
                .filter(column -> target.column(column.name()).isPresent())
                .count();
        return 2 * shared > source.columns().size();
    }
}
