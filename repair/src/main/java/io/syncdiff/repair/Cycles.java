package io.syncdiff.repair;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Key;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.write.TargetTable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes updates among which rows trade unique values, so that none can go first. One row of such a cycle is lifted out
 * of the table into user variables, the others move, and it is put back with its new values. All of that is one
 * transaction, which commits only if every lifted row is back. No spare value is needed, which a narrow type or a
 * constraint might not have.
 */
final class Cycles {
    /** Starts a transaction that lifts rows. */
    static final String START = "SET @syncdiff_lost = 0";
    /** Ends it, one way or the other. */
    static final String END = "EXECUTE syncdiff_end";
    /** Whether {@link #END} commits. */
    static final String WHOLE = "@syncdiff_lost = 0";

    private final RowStatements statements;
    private final TargetTable target;
    private final FixWriter out;
    private final List<Column> stored;
    private final int[] positions;
    private final Map<Key, Integer> lifted = new HashMap<>();
    private final BitSet slots = new BitSet();
    private long rows;

    Cycles(RowStatements statements, FixWriter out) {
        this.statements = statements;
        this.target = statements.target();
        this.out = out;
        this.stored = target.table().columns().stream()
                .filter(column -> column.generated() == null)
                .toList();
        this.positions = stored.stream()
                .mapToInt(column -> target.layout().indexOf(column.name()))
                .toArray();
    }

    /** Takes a row out, so that its unique values are free until its own {@link #update}. */
    void lift(RowDifference.Changed changed) {
        if (lifted.isEmpty()) {
            out.commit();
            out.statement(START);
        }
        int slot = slots.nextClearBit(0);
        slots.set(slot);
        lifted.put(key(changed), slot);
        StringJoiner saves = new StringJoiner(", ");
        StringBuilder faithful = new StringBuilder();
        for (int i = 0; i < positions.length; i++) {
            if (!statements.assigns(changed, positions[i])) {
                Column column = stored.get(i);
                String name = Identifier.quote(column.name());
                saves.add(variable(slot, i) + " = (SELECT " + portable(column) + " FROM " + target.name() + " WHERE "
                        + target.seek(changed.target()) + " FOR UPDATE)");
                if (column.type().family() == TypeFamily.JSON) {
                    // A document goes through its text, which does not keep a date or a DECIMAL inside it.
                    String parsed = "CAST(" + variable(slot, i) + " AS JSON)";
                    faithful.append(" AND (%s IS NULL OR %s = %s AND SHA2(%s, 256) = SHA2(%s, 256))"
                            .formatted(name, name, parsed, name, parsed));
                }
            }
        }
        if (saves.length() > 0) {
            out.statement("SET " + saves);
        }
        // Not ROW_COUNT(), which any statement that a client or driver slips in would reset.
        out.statement("SET " + flag(slot) + " = EXISTS (SELECT 1 FROM " + target.name() + " WHERE "
                + target.guard(changed.target()) + faithful + " FOR UPDATE)");
        out.statement(statements.delete(changed.target()) + "\nAND " + flag(slot));
    }

    void update(RowDifference.Changed changed) {
        Integer slot = lifted.isEmpty() ? null : lifted.remove(key(changed));
        rows++;
        if (slot == null) {
            statements.update(changed, out);
        } else {
            putBack(changed, slot);
            slots.clear(slot);
        }
        if (lifted.isEmpty()) {
            if (slot != null) {
                out.statement("SET @syncdiff_end = IF(" + WHOLE + ", 'COMMIT', 'ROLLBACK')");
                out.statement("PREPARE syncdiff_end FROM @syncdiff_end");
                out.endTransaction(END);
            }
            out.mended(rows);
            rows = 0;
        }
    }

    private void putBack(RowDifference.Changed changed, int slot) {
        Values values = new Values(target, out);
        StringJoiner names = new StringJoiner(", ");
        StringJoiner selected = new StringJoiner(", ");
        for (int i = 0; i < positions.length; i++) {
            Column column = stored.get(i);
            names.add(Identifier.quote(column.name()));
            if (statements.assigns(changed, positions[i])) {
                selected.add(values.of(changed.source(), positions[i]));
            } else {
                selected.add(variable(slot, i));
                if (column.type().family() == TypeFamily.ENUM) {
                    values.allowEnumError();
                }
            }
        }
        String away = flag(slot) + " AND " + statements.absent(changed.source());
        values.write(statements.insertion(names, selected, away + statements.vacancies(changed)));
        out.statement("SET @syncdiff_lost = @syncdiff_lost + (" + away + ")");
    }

    /** The column as a value that a user variable keeps whole, and that the column takes back unchanged. */
    private static String portable(Column column) {
        String name = Identifier.quote(column.name());
        return switch (column.type().family()) {
            case ENUM, SET, BIT, YEAR -> "CAST(" + name + " AS UNSIGNED)";
            case JSON, DATE, DATETIME, TIMESTAMP, TIME, OTHER -> "CONVERT(" + name + " USING utf8mb4)";
            default -> name;
        };
    }

    private Key key(RowDifference.Changed changed) {
        return changed.target().key(target.layout().identity());
    }

    private static String flag(int slot) {
        return "@syncdiff_lifted" + slot;
    }

    private static String variable(int slot, int column) {
        return flag(slot) + "_" + column;
    }
}
