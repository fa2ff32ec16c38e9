package io.syncdiff.core.pairing;

import io.syncdiff.core.config.ConfigException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the target's spelling of names, for servers that differ in {@code lower_case_table_names}. */
final class Spellings<N> {
    private final Set<N> known;
    private final UnaryOperator<N> fold;
    private final Map<N, List<N>> byFolded = new HashMap<>();

    Spellings(Collection<N> names, UnaryOperator<N> fold) {
        this.known = new HashSet<>(names);
        this.fold = fold;
        known.forEach(name -> byFolded.computeIfAbsent(fold.apply(name), key -> new ArrayList<>())
                .add(name));
    }

    /**
     * The target's spelling of each wanted name that it spells otherwise. A name is not matched in another case if the
     * source has that spelling too: {@code T} and {@code t} are then two tables, not two shards of one.
     *
     * @param ambiguous receives the target's names that could be matched in more than one way
     */
    Map<N, N> of(Set<N> wanted, Set<N> ambiguous) {
        Map<N, N> spelt = new HashMap<>();
        Set<N> taken = new HashSet<>();
        for (N name : wanted) {
            if (known.contains(name)) {
                continue;
            }
            List<N> free = byFolded.getOrDefault(fold.apply(name), List.of()).stream()
                    .filter(other -> !wanted.contains(other))
                    .toList();
            if (free.size() == 1 && taken.add(free.get(0))) {
                spelt.put(name, free.get(0));
            } else {
                ambiguous.addAll(free);
            }
        }
        return spelt;
    }

    static ConfigException ambiguity(Object name, String source) {
        return new ConfigException("Tables on " + source + " match " + name
                + " only if case is ignored, and then in more than one way. Add a case-sensitive route.");
    }
}
