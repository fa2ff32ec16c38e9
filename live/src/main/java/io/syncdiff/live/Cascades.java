package io.syncdiff.live;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.graph.Traverser;
import io.syncdiff.live.stream.LoggedColumn;
import io.syncdiff.live.stream.RowChange;
import io.syncdiff.live.stream.RowImage;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.structure.Constraints;
import io.syncdiff.mysql.structure.ForeignKey;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The foreign keys on one server through which a change reaches other tables without being logged. */
final class Cascades {
    private static final String RESTRICT = "RESTRICT";

    private final SetMultimap<TableName, Edge> byParent = HashMultimap.create();
    private final Set<TableName> parents = new HashSet<>();

    private record Edge(TableName child, ForeignKey key) {}

    /** Reads the keys that lead to these tables, by way of any others. Names are kept as {@code fold} gives them. */
    Cascades(Instance instance, Set<TableName> tables, UnaryOperator<TableName> fold) {
        Set<TableName> seen = new HashSet<>();
        for (Set<TableName> next = tables; !next.isEmpty(); ) {
            seen.addAll(next);
            Constraints constraints = Constraints.read(instance, next);
            for (TableName child : next) {
                for (ForeignKey key : constraints.foreignKeys(child)) {
                    if (!key.onDelete().equals(RESTRICT) || !key.onUpdate().equals(RESTRICT)) {
                        byParent.put(fold.apply(key.parent()), new Edge(fold.apply(child), key));
                        parents.add(key.parent());
                    }
                }
            }
            next = new HashSet<>(parents);
            next.removeAll(seen);
        }
    }

    Set<TableName> parents() {
        return parents;
    }

    /** The tables that any change of a table's rows could reach. */
    Iterable<TableName> below(TableName parent) {
        return descend(children(parent));
    }

    /** The tables that these changes of a table's rows may have reached. */
    Iterable<TableName> reachedBy(TableName parent, List<RowChange> changes) {
        if (!byParent.containsKey(parent)) {
            return List.of();
        }
        return descend(byParent.get(parent).stream()
                .filter(edge -> changes.stream().anyMatch(change -> sets(change, edge.key)))
                .map(Edge::child)
                .toList());
    }

    private Iterable<TableName> descend(List<TableName> children) {
        return Traverser.<TableName>forGraph(this::children).breadthFirst(children);
    }

    private List<TableName> children(TableName parent) {
        return byParent.get(parent).stream().map(Edge::child).toList();
    }

    private static boolean sets(RowChange change, ForeignKey key) {
        RowImage before = change.before();
        RowImage after = change.after();
        if (before == null || after == null) {
            return before != null && !key.onDelete().equals(RESTRICT);
        }
        return !key.onUpdate().equals(RESTRICT)
                && key.parentColumns().stream().anyMatch(name -> {
                    int column = LoggedColumn.indexOf(before.columns(), name);
                    return column < 0 || !Arrays.equals(before.bytes(column), after.bytes(column));
                });
    }
}
