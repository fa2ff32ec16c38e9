package io.syncdiff.core.engine;

import io.syncdiff.model.Index;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.KeyColumn;
import io.syncdiff.mysql.ScanKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the key that a table's ranges are cut on. */
final class KeyChoice {
    private final List<Member> members;
    private final ColumnMatch match;
    private final @Nullable Identity identity;

    KeyChoice(List<Member> members, ColumnMatch match, @Nullable Identity identity) {
        this.members = members;
        this.match = match;
        this.identity = identity;
    }

    /**
     * A key that every member sorts alike. Empty where there is none, or where the only ones are so much coarser than
     * each member's own that those serve better.
     *
     * @param wanted the user's choice of columns, which need no index; empty to choose
     */
    Optional<Shared> shared(List<String> wanted) {
        List<Integer> chosen =
                wanted.stream().map(name -> match.position(0, name)).toList();
        if (!chosen.isEmpty() && !chosen.contains(-1)) {
            Optional<Shared> shared = on(chosen, false);
            if (shared.isPresent()) {
                return shared;
            }
        }
        boolean anyUnique = IntStream.range(0, members.size())
                .anyMatch(i -> candidates(i).stream().anyMatch(Index::unique));
        for (int owner = 0; owner < 2; owner++) {
            for (Index index : candidates(owner)) {
                int member = owner;
                List<Integer> positions = orderable(owner, index).stream()
                        .map(column -> match.position(member, column.column().name()))
                        .toList();
                Optional<Shared> shared = anyUnique && !index.unique() ? Optional.empty() : on(positions, true);
                if (shared.isPresent()) {
                    return shared;
                }
            }
        }
        return Optional.empty();
    }

    /** The best key for scanning one member by itself. */
    Optional<ScanKey> own(int member) {
        return candidates(member).stream().findFirst().map(index -> new ScanKey(orderable(member, index), index));
    }

    /** The primary key, then the indexes that identify rows, then other unique ones, then the rest. */
    private List<Index> candidates(int member) {
        return members.get(member).trees().stream()
                .filter(index -> !orderable(member, index).isEmpty())
                .sorted(Comparator.comparing(
                                (Index index) -> !members.get(member).identifies(index))
                        .thenComparing(index -> !index.unique()))
                .toList();
    }

    /** An index's columns, up to the first that cannot be cut on. */
    private List<KeyColumn> orderable(int member, Index index) {
        Member owner = members.get(member);
        return index.parts().stream()
                .map(part -> Optional.ofNullable(part.column())
                        .flatMap(owner.table()::column)
                        .map(column -> new KeyColumn(column, owner.instance())))
                .takeWhile(column ->
                        column.filter(each -> each.isOrderable(owner.table())).isPresent())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Shared> on(List<Integer> positions, boolean indexed) {
        // Where only the target can tell that two rows are one, they must not land in different ranges.
        if (!positions.stream().allMatch(match::isExact)
                || (identity != null && !identity.symmetric() && !identity.fixes(positions, match))) {
            return Optional.empty();
        }
        List<ScanKey> keys = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            List<KeyColumn> columns = new ArrayList<>();
            for (int position : positions) {
                Instance instance = members.get(i).instance();
                KeyColumn column = match.stored(i, position)
                        .map(stored -> new KeyColumn(stored, instance))
                        .orElse(null);
                if (column == null
                        || !column.isOrderable(members.get(i).table())
                        || (i > 0 && !column.sortsLike(keys.get(0).columns().get(columns.size())))) {
                    return Optional.empty();
                }
                columns.add(column);
            }
            Index index = startingWith(i, positions);
            if (index == null && indexed) {
                return Optional.empty();
            }
            keys.add(new ScanKey(columns, index));
        }
        return Optional.of(new Shared(positions, keys));
    }

    private @Nullable Index startingWith(int member, List<Integer> positions) {
        return candidates(member).stream()
                .filter(index -> index.parts().stream()
                        .limit(positions.size())
                        .map(part -> match.position(member, part.column()))
                        .toList()
                        .equals(positions))
                .findFirst()
                .orElse(null);
    }

    /**
     * A key of all members.
     *
     * @param positions its columns among the compared ones
     * @param keys one for each member
     */
    record Shared(List<Integer> positions, List<ScanKey> keys) {}
}
