package io.syncdiff.core.check;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Key;
import io.syncdiff.model.Row;
import io.syncdiff.model.Side;
import io.syncdiff.mysql.KeyLookup;
import io.syncdiff.mysql.RowReader;
import io.syncdiff.mysql.RowReader.Found;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds a side's rows by identity. */
final class Lookups {
    private final TablePlan plan;

    Lookups(TablePlan plan) {
        this.plan = plan;
    }

    Key key(Row row) {
        return row.key(plan.layout().identity());
    }

    /** The rows that a side holds under these keys, by its own idea of equal keys. */
    List<Found> find(Side side, Collection<Key> keys) {
        return KeyLookup.find(everywhere(side, keys));
    }

    /** As {@link #find}, for the selected rows alone. */
    void read(Side side, Collection<Key> keys, RowReader.Sink sink) {
        KeyLookup.read(everywhere(side, keys), sink);
    }

    private Map<KeyLookup, Collection<Key>> everywhere(Side side, Collection<Key> keys) {
        Map<KeyLookup, Collection<Key>> all = new LinkedHashMap<>();
        plan.side(side).forEach(relation -> all.put(plan.lookups().get(relation.origin()), keys));
        return all;
    }

    /** What holds the keys of these rows now, by exact key. Other shards are asked only if the merge may have missed them. */
    Map<Key, List<Found>> reread(Side side, List<Row> rows) {
        if (!plan.is(TablePlan.Trait.IDENTITY_FIXES_RANGE)) {
            return byKey(find(side, rows.stream().map(this::key).toList()));
        }
        Map<KeyLookup, List<Key>> own = new LinkedHashMap<>();
        rows.forEach(row -> own.computeIfAbsent(plan.lookups().get(row.originIndex()), lookup -> new ArrayList<>())
                .add(key(row)));
        return byKey(KeyLookup.find(own));
    }

    /**
     * For each key, a side's row with that identity: the one with its very bytes, or else one that the server takes to
     * be equal, as 'a' may be to 'A'. Keys that have none are left out.
     */
    Map<Key, Found> counterparts(Side side, List<Key> keys) {
        Map<Key, List<Found>> found = byKey(find(side, keys));
        Map<Key, Found> counterparts = new HashMap<>();
        List<Key> unmatched = new ArrayList<>();
        for (Key key : keys) {
            List<Found> exact = found.get(key);
            if (exact == null) {
                unmatched.add(key);
            } else {
                counterparts.put(
                        key, exact.stream().filter(Found::selected).findFirst().orElse(exact.get(0)));
            }
        }
        // Only the server can say which key an inexact row answers, so its tables are asked again, key by key.
        found.entrySet().stream()
                .filter(entry -> !counterparts.containsKey(entry.getKey()))
                .flatMap(entry -> entry.getValue().stream())
                .map(row -> row.row().originIndex())
                .distinct()
                .toList()
                .forEach(origin -> plan.lookups()
                        .get(origin)
                        .findEach(unmatched)
                        .forEach(row -> counterparts.merge(
                                unmatched.get(row.slice()), row, (first, next) -> first.selected() ? first : next)));
        return counterparts;
    }

    Map<Key, List<Found>> byKey(List<Found> rows) {
        return rows.stream().collect(Collectors.groupingBy(found -> key(found.row())));
    }
}
