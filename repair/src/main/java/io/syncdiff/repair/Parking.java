package io.syncdiff.repair;

import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.mysql.write.TargetTable;
import java.util.List;

/**
 * Sets a row aside by giving spare values to unique columns that are wrong anyway. The row never leaves the table, so
 * this is safe without a transaction: its update takes it in either state. A NULL may be somebody's newer write, so
 * it counts as a spare value only in the run that has set it.
 */
final class Parking implements Aside {
    /** Starts the statement that parks a row, which mends nothing yet. */
    static final String PARK = "UPDATE /* parks the row */ ";

    private final RowStatements statements;
    private final TargetTable target;

    Parking(RowStatements statements) {
        this.statements = statements;
        this.target = statements.target();
    }

    /** Whether the row has a column with a spare value in each unique key that it must free. */
    boolean isPossible(RowDifference.Changed changed) {
        List<Integer> columns = parked(changed);
        return target.seekers().allMatch(i -> target.columns().get(i).isAssignable())
                && statements.contested(changed).stream()
                        .allMatch(key -> key.dependsOn(columns)
                                || key.contains(target.layout().identity()));
    }

    @Override
    public void setAside(RowDifference.Changed changed, int slot, FixWriter out) {
        if (looksOrdinary(changed, slot)) {
            out.statement("SET " + flag(slot) + " = EXISTS (SELECT 1 FROM " + target.name() + " WHERE "
                    + target.guard(changed.target()) + (target.isTransactional() ? " FOR UPDATE)" : ")"));
        }
        RowDifference.Changed park =
                new RowDifference.Changed(row(changed, slot), changed.target(), parked(changed), null);
        statements.update(PARK, park, target.guard(changed.target()), out);
    }

    @Override
    public String putBack(RowDifference.Changed changed, int slot, FixWriter out) {
        String parked = (looksOrdinary(changed, slot) ? flag(slot) + " AND " : "") + target.guard(row(changed, slot));
        statements.update("UPDATE ", changed, "(" + parked + " OR " + target.guard(changed.target()) + ")", out);
        return "EXISTS (SELECT 1 FROM " + target.name() + " WHERE " + parked + ")";
    }

    private boolean looksOrdinary(RowDifference.Changed changed, int slot) {
        return parked(changed).stream().allMatch(i -> target.columns().get(i).spare(slot) == null);
    }

    private static String flag(int slot) {
        return "@syncdiff_parked" + slot;
    }

    private List<Integer> parked(RowDifference.Changed changed) {
        return changed.columns().stream()
                .filter(i -> statements.assigns(changed, i)
                        && !target.layout().identity().contains(i)
                        && target.columns().get(i).hasSpares()
                        && statements.keys().stream().anyMatch(key -> key.dependsOn(List.of(i))))
                .toList();
    }

    private Row row(RowDifference.Changed changed, int slot) {
        Row row = changed.target();
        for (int i : parked(changed)) {
            row = row.withValue(i, target.columns().get(i).spare(slot));
        }
        return row;
    }
}
