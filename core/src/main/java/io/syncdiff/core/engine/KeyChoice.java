package io.syncdiff.core.engine;

import com.google.common.collect.Iterables;
import io.syncdiff.model.Index;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.KeyColumn;
import io.syncdiff.mysql.ScanKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the key that a table's ranges are cut on. */
final class KeyChoice {
    private final List<Member> members;
    private final ColumnMatch match;
    private final @Nullable Identity identity;
    /** For each member, the keys that it could be scanned by, the best first. */
    private final List<List<Candidate>> candidates;

    KeyChoice(List<Member> members, ColumnMatch match, @Nullable Identity identity) {
        this.members = members;
        this.match = match;
        this.identity = identity;
        this.candidates = members.stream().map(KeyChoice::candidates).toList();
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
        boolean anyUnique = Iterables.any(
                Iterables.concat(candidates), candidate -> candidate.index().unique());
        for (int owner = 0; owner < 2; owner++) {
            for (Candidate candidate : candidates.get(owner)) {
                int member = owner;
                List<Integer> positions = candidate.columns().stream()
                        .map(column -> match.position(member, column.column().name()))
                        .toList();
                Optional<Shared> shared =
                        anyUnique && !candidate.index().unique() ? Optional.empty() : on(positions, true);
                if (shared.isPresent()) {
                    return shared;
                }
            }
        }
        return Optional.empty();
    }

    /** The best key for scanning one member by itself. */
    Optional<ScanKey> own(int member) {
        return candidates.get(member).stream().findFirst().map(best -> new ScanKey(best.columns(), best.index()));
    }

    /** The primary key, then the indexes that identify rows, then other unique ones, then the rest. */
    private static List<Candidate> candidates(Member member) {
        List<Candidate> candidates = new ArrayList<>();
        for (Index index : member.trees()) {
            List<KeyColumn> columns = orderable(member, index);
            if (!columns.isEmpty()) {
                candidates.add(new Candidate(index, columns, member.identifies(index) ? 0 : index.unique() ? 1 : 2));
            }
        }
        candidates.sort(Comparator.comparingInt(Candidate::rank));
        return candidates;
    }

    /** An index's columns, up to the first that cannot be cut on. */
    private static List<KeyColumn> orderable(Member member, Index index) {
        List<KeyColumn> columns = new ArrayList<>();
        for (Index.Part part : index.parts()) {
            Optional<KeyColumn> column = Optional.ofNullable(part.column())
                    .flatMap(member.table()::column)
                    .map(stored -> new KeyColumn(stored, member.instance()));
            if (column.isEmpty() || !column.get().isOrderable(member.table())) {
                break;
            }
            columns.add(column.get());
        }
        return columns;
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
        return candidates.get(member).stream()
                .map(Candidate::index)
                .filter(index -> index.parts().stream()
                        .limit(positions.size())
                        .map(part -> match.position(member, part.column()))
                        .toList()
                        .equals(positions))
                .findFirst()
                .orElse(null);
    }

    private record Candidate(Index index, List<KeyColumn> columns, int rank) {}

    /**
     * A key of all members.
     *
     * @param positions its columns among the compared ones
     * @param keys one for each member
     */
    record Shared(List<Integer> positions, List<ScanKey> keys) {}
}
