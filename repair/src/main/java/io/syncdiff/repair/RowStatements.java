package io.syncdiff.repair;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.mysql.write.ColumnWriter;
import io.syncdiff.mysql.write.TargetTable;
import io.syncdiff.mysql.write.UniqueKey;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The guarded statements that mend one row each. A statement's first line says what it does, its second is the guard
 * on what was seen, and any further lines are conditions that earlier statements bring about.
 */
final class RowStatements {
    private final TargetTable target;
    private final List<ColumnWriter> columns;
    private final List<UniqueKey> keys;
    private final List<UniqueKey> otherKeys;
    private final List<Pin> pins;
    private final int[] inserted;

    RowStatements(TargetTable target) {
        this.target = target;
        this.columns = target.columns();
        this.keys = target.uniqueKeys();
        List<Integer> identity = target.layout().identity();
        this.otherKeys = keys.stream()
                .filter(key -> identity.isEmpty() || !key.contains(identity))
                .toList();
        this.pins = target.table().columns().stream()
                .filter(column -> column.onUpdate() != null)
                .map(column ->
                        new Pin(Identifier.quote(column.name()), target.layout().indexOf(column.name())))
                .toList();
        this.inserted = IntStream.concat(identity.stream().mapToInt(i -> i), IntStream.range(0, columns.size()))
                .distinct()
                .filter(i -> columns.get(i).isAssignable())
                .toArray();
    }

    TargetTable target() {
        return target;
    }

    /** The positions of the columns that an insert names, those of the key first. */
    int[] inserted() {
        return inserted;
    }

    /** The unique keys in which a repaired row takes a value that another row may hold. */
    List<UniqueKey> contested(RowDifference difference) {
        if (!(difference instanceof RowDifference.Changed changed)) {
            return otherKeys;
        }
        List<UniqueKey> contested = new ArrayList<>(0);
        for (UniqueKey key : keys) {
            if (key.dependsOn(changed.columns())) {
                contested.add(key);
            }
        }
        return contested;
    }

    List<UniqueKey> keys() {
        return keys;
    }

    /** Whether an update sets this column. */
    boolean assigns(RowDifference.Changed changed, int column) {
        return changed.columns().contains(column)
                && columns.get(column).isAssignable()
                && changed.source().state(column) != Row.State.ABSENT;
    }

    String delete(Row row) {
        return "DELETE FROM " + target.name() + "\nWHERE " + target.guard(row);
    }

    void update(RowDifference.Changed changed, FixWriter out) {
        update("UPDATE ", changed, target.guard(changed.target()), out);
    }

    void update(String opening, RowDifference.Changed changed, String guard, FixWriter out) {
        Values values = new Values(target, out);
        StringJoiner assignments = new StringJoiner(", ");
        for (int i : changed.columns()) {
            if (assigns(changed, i)) {
                assignments.add(columns.get(i).name() + " = " + values.of(changed.source(), i));
            }
        }
        for (Pin pin : pins) {
            if (!assigns(changed, pin.position())) {
                assignments.add(pin.name() + " = " + pin.name());
            }
        }
        values.write(opening + target.name() + " SET " + assignments + "\nWHERE " + guard + vacancies(changed));
    }

    /** Inserts a row if the condition holds. */
    void insert(RowDifference.Missing missing, String condition, FixWriter out) {
        Values values = new Values(target, out);
        StringJoiner names = new StringJoiner(", ");
        StringJoiner selected = new StringJoiner(", ");
        for (int i : inserted) {
            if (missing.source().state(i) != Row.State.ABSENT) {
                names.add(columns.get(i).name());
                selected.add(values.of(missing.source(), i));
            }
        }
        values.write(insertion(names, selected, condition + vacancies(missing)));
    }

    String insertion(StringJoiner names, StringJoiner values, String condition) {
        return "INSERT INTO " + target.name() + " (" + names + ") SELECT " + values + " FROM DUAL\nWHERE " + condition;
    }

    /** A condition that holds while no row has this row's key. */
    String absent(Row row) {
        return "NOT EXISTS (SELECT 1 FROM " + target.name() + " WHERE " + target.seek(row) + ")";
    }

    /** Further lines of a WHERE clause, which pass a row over while another holds a unique value that it needs. */
    String vacancies(RowDifference difference) {
        String all = "";
        for (UniqueKey key : contested(difference)) {
            String holders = key.holders(difference);
            if (holders != null) {
                // MySQL lets a statement read the table that it changes only through a derived table.
                all += "\nAND NOT EXISTS (SELECT 1 FROM (SELECT 1 AS held FROM " + target.name() + " WHERE " + holders
                        + " LIMIT 1) AS holder)";
            }
        }
        return all;
    }

    /** A column that the server would set to the time now, unless an update assigns it. */
    private record Pin(String name, int position) {}
}
