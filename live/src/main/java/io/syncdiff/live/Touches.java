package io.syncdiff.live;

import io.syncdiff.model.Key;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one transaction changed, held back until it commits. */
final class Touches {
    private final int maxKeys;
    private final List<Row> rows = new ArrayList<>();
    private final Set<Tracked> blind = new HashSet<>();
    private final Set<Tracked> redefined = new HashSet<>();
    private boolean definitions;
    private long rowChanges;

    record Row(Tracked table, Key key, boolean onSource) {}

    Touches(int maxKeys) {
        this.maxKeys = maxKeys;
    }

    void row(Tracked table, Key key, boolean onSource) {
        if (rows.size() < maxKeys) {
            rows.add(new Row(table, key, onSource));
        } else {
            blind.add(table);
        }
    }

    void anyRow(Tracked table) {
        blind.add(table);
    }

    void redefine(Tracked table) {
        redefined.add(table);
    }

    void anyDefinition() {
        definitions = true;
    }

    void count(int changes) {
        rowChanges += changes;
    }

    List<Row> rows() {
        return rows;
    }

    Set<Tracked> blind() {
        return blind;
    }

    Set<Tracked> redefined() {
        return redefined;
    }

    boolean definitions() {
        return definitions;
    }

    long rowChanges() {
        return rowChanges;
    }

    boolean isEmpty() {
        return rows.isEmpty() && blind.isEmpty() && !definitions;
    }
}
