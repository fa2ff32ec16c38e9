package io.syncdiff.core.engine;

import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Index;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns that tell a table's rows apart on every side.
 *
 * @param columns positions among the compared columns
 * @param indexes for each member, a NOT NULL unique index on some or all of them
 * @param symmetric whether all those indexes take the same keys to be equal
 * @param leading the start of an index of the target that holds the only source's key, where the target's own is wider
 */
record Identity(
        List<Integer> columns,
        List<Index> indexes,
        boolean symmetric,
        @Nullable Index leading) {

    /** The first unique key, the target's before the sources', that is unique on every side. */
    static Optional<Identity> find(List<Member> members, ColumnMatch match) {
        // A key with a column that one side leaves NULL would turn a change of that column into a delete and an insert.
        return find(
                        members,
                        match,
                        position -> match.isExact(position)
                                && !match.forms().get(position).nullable())
                .or(() -> find(members, match, match::isExact));
    }

    private static Optional<Identity> find(List<Member> members, ColumnMatch match, Predicate<Integer> usable) {
        for (int owner = 0; owner < Math.min(2, members.size()); owner++) {
            for (Index candidate : members.get(owner).table().indexes()) {
                List<Integer> columns = positions(match, owner, candidate);
                if (!members.get(owner).identifies(candidate)
                        || !columns.stream().allMatch(usable)) {
                    continue;
                }
                List<Index> indexes = new ArrayList<>();
                for (int i = 0; i < members.size(); i++) {
                    int member = i;
                    members.get(i).table().indexes().stream()
                            .filter(index -> members.get(member).identifies(index)
                                    && columns.containsAll(positions(match, member, index)))
                            .findFirst()
                            .ifPresent(indexes::add);
                }
                if (indexes.size() == members.size()) {
                    return Optional.of(new Identity(
                            columns, indexes, isSymmetric(columns, indexes, match), leading(members, indexes, match)));
                }
            }
        }
        return Optional.empty();
    }

    /**
     * The index that a member's rows are looked up by.
     *
     * @param ranged whether the sides share a split key, which keeps rows with the same leading part in one range
     */
    Index lookup(int member, boolean ranged) {
        return member == 0 && ranged && leading != null ? leading : indexes.get(member);
    }

    /** Whether rows that a look-up on the target takes for the same row agree in all these columns. */
    boolean fixes(List<Integer> positions, ColumnMatch match) {
        return lookup(0, true).parts().stream()
                .filter(part -> part.prefix() == 0)
                .map(part -> match.position(0, part.column()))
                .toList()
                .containsAll(positions);
    }

    private static List<Integer> positions(ColumnMatch match, int member, Index index) {
        return index.parts().stream()
                .map(part -> match.position(member, part.column()))
                .toList();
    }

    private static @Nullable Index leading(List<Member> members, List<Index> indexes, ColumnMatch match) {
        Set<String> key = meaning(match, 1, indexes.get(1).parts());
        if (members.size() > 2
                || !members.get(1).constants().isEmpty()
                || key.size() >= indexes.get(0).parts().size()) {
            return null;
        }
        for (Index index : members.get(0).trees()) {
            List<Index.Part> start = index.parts().stream()
                    .limit(key.size())
                    .filter(part -> match.position(0, part.column()) >= 0)
                    .toList();
            if (meaning(match, 0, start).equals(key)) {
                return new Index(index.name(), false, index.method(), start, true);
            }
        }
        return null;
    }

    private static boolean isSymmetric(List<Integer> columns, List<Index> indexes, ColumnMatch match) {
        Set<Set<String>> meanings = new HashSet<>();
        for (int i = 0; i < indexes.size(); i++) {
            meanings.add(meaning(match, i, indexes.get(i).parts()));
        }
        return meanings.size() == 1 && meanings.iterator().next().size() == columns.size();
    }

    /** All that decides which keys these parts of an index take to be equal. */
    private static Set<String> meaning(ColumnMatch match, int member, List<Index.Part> parts) {
        Set<String> meaning = new HashSet<>();
        for (Index.Part part : parts) {
            int position = match.position(member, part.column());
            ColumnType type = match.stored(member, position).orElseThrow().type();
            meaning.add(position + " " + part.prefix() + " " + type.family() + " " + type.collation());
        }
        return meaning;
    }
}
