package io.syncdiff.repair;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.write.TargetTable;
import java.util.List;
import java.util.StringJoiner;

/**
 * Sets a row aside by moving it out of the table into user variables. That needs a transaction, but no spare value,
 * which a narrow type or a constraint might not have.
 */
final class Lifting implements Aside {
    private final RowStatements statements;
    private final TargetTable target;
    private final List<Column> stored;
    private final int[] positions;

    Lifting(RowStatements statements) {
        this.statements = statements;
        this.target = statements.target();
        this.stored = target.table().columns().stream()
                .filter(column -> column.generated() == null)
                .toList();
        this.positions = stored.stream()
                .mapToInt(column -> target.layout().indexOf(column.name()))
                .toArray();
    }

    @Override
    public void setAside(RowDifference.Changed changed, int slot, FixWriter out) {
        StringJoiner saves = new StringJoiner(", ");
        StringBuilder faithful = new StringBuilder();
        for (int i = 0; i < positions.length; i++) {
            if (!statements.assigns(changed, positions[i])) {
                Column column = stored.get(i);
                saves.add(variable(slot, i) + " = (SELECT " + portable(column) + " FROM " + target.name() + " WHERE "
                        + target.seek(changed.target()) + " FOR UPDATE)");
                if (column.type().family() == TypeFamily.JSON) {
                    // A document goes through its text, which may not keep a date or a long number inside it.
                    faithful.append(" AND (%1$s IS NULL OR %1$s = %2$s AND SHA2(%1$s, 256) = SHA2(%2$s, 256))"
                            .formatted(Identifier.quote(column.name()), "CAST(" + variable(slot, i) + " AS JSON)"));
                }
            }
        }
        if (saves.length() > 0) {
            out.statement("SET " + saves);
        }
        out.statement("SET " + flag(slot) + " = EXISTS (SELECT 1 FROM " + target.name() + " WHERE "
                + target.guard(changed.target()) + faithful + " FOR UPDATE)");
        out.statement(statements.delete(changed.target()) + "\nAND " + flag(slot));
    }

    @Override
    public String putBack(RowDifference.Changed changed, int slot, FixWriter out) {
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
        return away;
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

    private static String flag(int slot) {
        return "@syncdiff_lifted" + slot;
    }

    private static String variable(int slot, int column) {
        return flag(slot) + "_" + column;
    }
}
