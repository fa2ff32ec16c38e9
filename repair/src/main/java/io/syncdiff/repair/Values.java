package io.syncdiff.repair;

import io.syncdiff.model.Row;
import io.syncdiff.mysql.Literals;
import io.syncdiff.mysql.write.ColumnWriter;
import io.syncdiff.mysql.write.SessionScript;
import io.syncdiff.mysql.write.TargetTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The values of one statement, with what must stand around it: large ones are sent ahead in pieces. */
final class Values {
    private static final String VARIABLE = "@syncdiff_value";

    private final TargetTable target;
    private final FixWriter out;
    private final List<String> variables = new ArrayList<>(0);
    private String arrived = "";
    private boolean lax;

    Values(TargetTable target, FixWriter out) {
        this.target = target;
        this.out = out;
    }

    /** Whether a row's values can stand in a statement among other rows. */
    static boolean areSimple(TargetTable target, Row row) {
        int longest = target.longestInline();
        for (int i = target.columns().size() - 1; i >= 0; i--) {
            byte[] cell = row.cell(i);
            if (cell != null
                    && (cell.length > longest || target.columns().get(i).isEnumError(cell))) {
                return false;
            }
        }
        return true;
    }

    /** SQL for one of a row's values. */
    String of(Row row, int position) {
        ColumnWriter column = target.columns().get(position);
        byte[] cell = row.cell(position);
        lax |= column.isEnumError(cell);
        if (cell == null || cell.length <= target.longestInline()) {
            return column.literal(cell);
        }
        String variable = VARIABLE + position;
        for (int at = 0; at < cell.length; at += target.statementBudget()) {
            String piece =
                    Literals.bytes(Arrays.copyOfRange(cell, at, Math.min(cell.length, at + target.statementBudget())));
            out.statement("SET " + variable + " = " + (at == 0 ? piece : "CONCAT(" + variable + ", " + piece + ")"));
        }
        variables.add(variable);
        // CONCAT gives NULL, and no error, past max_allowed_packet.
        arrived += "\nAND LENGTH(" + variable + ") = " + cell.length;
        return column.fromVariable(variable, cell);
    }

    /** Says that the statement may have to write an ENUM's error value. */
    void allowEnumError() {
        lax = true;
    }

    /** Writes the statement, which must end in its WHERE clause. */
    void write(String statement) {
        if (lax) {
            out.statement(SessionScript.LAX);
        }
        out.statement(arrived.isEmpty() ? statement : statement + arrived);
        if (lax) {
            out.statement(SessionScript.STRICT);
        }
        variables.forEach(variable -> out.statement("SET " + variable + " = NULL"));
    }
}
