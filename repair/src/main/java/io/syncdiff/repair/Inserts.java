package io.syncdiff.repair;

import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.mysql.write.ColumnWriter;
import io.syncdiff.mysql.write.TargetTable;
import java.util.Arrays;
import java.util.List;

/** Writes the missing rows of a table with a key, many to a statement and one to a line. */
final class Inserts {
    /** Starts the last line of a multi-row insert, which leaves alone a row that has come since. */
    static final String UNLESS_PRESENT = "ON DUPLICATE KEY UPDATE ";

    private final RowStatements statements;
    private final TargetTable target;
    private final FixWriter out;
    private final boolean grouping;
    private final String head;
    private final StringBuilder pending = new StringBuilder();
    private int rows;

    /** With {@code grouping} off, each row has its own statement, which fires no trigger when it is applied again. */
    Inserts(RowStatements statements, boolean grouping, FixWriter out) {
        this.statements = statements;
        this.target = statements.target();
        this.out = out;
        this.grouping = grouping;
        this.head = Arrays.stream(statements.inserted())
                .mapToObj(i -> target.columns().get(i).name())
                .collect(joining(", ", "INSERT INTO " + target.name() + " (", ") VALUES"));
    }

    void add(RowDifference.Missing missing) {
        Row row = missing.source();
        if (!grouping || !Values.areSimple(target, row)) {
            flush();
            statements.insert(missing, statements.absent(row), out);
            out.mended(1);
            return;
        }
        List<ColumnWriter> columns = target.columns();
        pending.append(rows++ == 0 ? head : ",");
        String separator = "\n(";
        for (int i : statements.inserted()) {
            pending.append(separator)
                    .append(
                            row.state(i) == Row.State.ABSENT
                                    ? "DEFAULT"
                                    : columns.get(i).literal(row.cell(i)));
            separator = ", ";
        }
        pending.append(')');
        if (rows == FixWriter.TRANSACTION_ROWS
                || pending.length() >= Math.min(target.statementBudget(), FixWriter.TRANSACTION_BYTES)) {
            flush();
        }
    }

    void flush() {
        if (rows > 0) {
            String first = target.columns().get(statements.inserted()[0]).name();
            out.statement(pending + "\n" + UNLESS_PRESENT + first + " = " + first);
            out.mended(rows);
            pending.setLength(0);
            rows = 0;
        }
    }
}
