package io.syncdiff.repair;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.write.ColumnWriter;
import io.syncdiff.mysql.write.TargetTable;
import io.syncdiff.spill.RowCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Deletes or inserts copies of rows in a table with no key. A row's guard is the number of its copies that was seen,
 * which no longer holds once it is mended. Counting takes a scan, so many rows share one: it leaves the counts in a user
 * variable, by a hash of each row.
 */
final class Copies {
    /** Starts the statement that has one line, and one guard, for each copy that the next statement deletes. */
    static final String SURPLUS = "SET @syncdiff_surplus = CONCAT(";

    private static final int FEW = 4;
    private static final int MOST_ROWS = 5000;
    private static final int MOST_BYTES = 4 << 20;

    private final RowStatements statements;
    private final TargetTable target;
    private final RowOrder order;
    private final FixWriter out;
    private final RowCodec scales;
    private final RowHash rowHash;
    private final String hash;
    private final List<Group> groups = new ArrayList<>();
    private int rows;
    private long bytes;

    Copies(RowStatements statements, RowOrder order, FixWriter out) {
        this.statements = statements;
        this.target = statements.target();
        this.order = order;
        this.out = out;
        this.scales = new RowCodec(target.layout());
        this.rowHash = new RowHash(statements);
        this.hash = rowHash.sql();
    }

    /** Writes differences of one kind, in which equal rows follow each other. */
    void write(Iterable<RowDifference> differences) {
        int mostRows = Math.min(MOST_ROWS, target.statementBudget() / 64);
        Group group = null;
        for (RowDifference difference : differences) {
            boolean same = group != null && order.compare(group.difference, difference) == 0;
            if (rows >= mostRows || bytes >= MOST_BYTES) {
                flush();
            }
            if (group == null || !same || groups.isEmpty()) {
                group = new Group(difference, group != null && same ? group.after() : seen(difference));
                groups.add(group);
                bytes += scales.weight(difference.row());
            }
            group.count++;
            rows++;
        }
        flush();
    }

    private void flush() {
        List<Group> shared = groups.stream().filter(this::canHash).toList();
        if (shared.size() <= FEW) {
            groups.forEach(this::writeAlone);
        } else {
            groups.stream().filter(group -> !canHash(group)).forEach(this::writeAlone);
            writeTogether(shared);
        }
        out.mended(rows);
        groups.clear();
        rows = 0;
        bytes = 0;
    }

    private boolean canHash(Group group) {
        Row row = group.difference.row();
        return target.server().product() != Product.TIDB
                && Arrays.stream(statements.inserted())
                        .noneMatch(i -> row.state(i) == Row.State.ABSENT || changes(group, i));
    }

    /** Whether the target may hold an inserted value as other bytes. */
    private boolean changes(Group group, int column) {
        return group.difference instanceof RowDifference.Missing missing
                && !target.columns().get(column).keepsBytes(missing.source().cell(column));
    }

    private void writeAlone(Group group) {
        String count = "(SELECT copies FROM (SELECT COUNT(*) AS copies FROM " + target.name() + " WHERE " + alike(group)
                + ") AS seen)";
        if (group.difference instanceof RowDifference.Missing missing) {
            out.statement("SET @syncdiff_copies = " + count);
            for (int i = 0; i < group.count; i++) {
                statements.insert(missing, "@syncdiff_copies = " + group.seen, out);
            }
        } else {
            out.statement(statements.delete(group.difference.row()) + " AND " + count + " = " + group.seen + "\nLIMIT "
                    + group.count);
        }
    }

    /** A condition for the copies of a row, those that this repair inserts included. */
    private String alike(Group group) {
        Row row = group.difference.row();
        Row.State[] states = new Row.State[target.columns().size()];
        byte[][] cells = new byte[states.length][];
        StringBuilder values = new StringBuilder();
        for (int i = 0; i < states.length; i++) {
            ColumnWriter column = target.columns().get(i);
            boolean byValue = column.isAssignable() && changes(group, i);
            cells[i] = row.cell(i);
            states[i] = byValue ? Row.State.ABSENT : row.state(i);
            if (byValue) {
                values.append(" AND " + column.holdsDocument(new Values(target, out).of(row, i)));
            }
        }
        return target.guard(new Row(row.layout(), 0, cells, states)) + values;
    }

    private void writeTogether(List<Group> shared) {
        List<String> hashes =
                shared.stream().map(group -> rowHash.of(group.difference.row())).toList();
        String among = prefilter(shared) + hash + hashes.stream().collect(joining("', '", " IN ('", "')"));
        out.statement("SET @syncdiff_copies = (SELECT CAST(IFNULL(GROUP_CONCAT(hash, '=', copies, '.'), '') AS BINARY)"
                + " FROM (SELECT " + hash + " AS hash, COUNT(*) AS copies FROM " + target.name() + " WHERE " + among
                + " GROUP BY 1) AS seen)");
        StringBuilder surplus = new StringBuilder();
        int deletes = 0;
        for (int g = 0; g < shared.size(); g++) {
            Group group = shared.get(g);
            String unchanged = group.seen == 0
                    ? "LOCATE('" + hashes.get(g) + "', @syncdiff_copies) = 0"
                    : "LOCATE('" + hashes.get(g) + "=" + group.seen + ".', @syncdiff_copies) > 0";
            for (int i = 0; i < group.count; i++) {
                if (group.difference instanceof RowDifference.Missing missing) {
                    statements.insert(missing, unchanged, out);
                } else {
                    surplus.append(i == 0 ? "\n-- " + show(group.difference.row()) : "");
                    surplus.append("\nIF(" + unchanged + ", '" + hashes.get(g) + ".', ''),");
                    deletes++;
                }
            }
        }
        if (deletes > 0) {
            out.statement(SURPLUS + surplus + "\nCAST('' AS BINARY))");
            // Each row that goes takes one mention of its hash out of the list, so that the other copies stay.
            out.statement("DELETE FROM " + target.name() + "\nWHERE " + prefilter(shared) + "IF(" + among
                    + ", IF(LOCATE(" + hash + ", @syncdiff_surplus) > 0, LENGTH(@syncdiff_surplus := INSERT("
                    + "@syncdiff_surplus, LOCATE(" + hash + ", @syncdiff_surplus), " + (RowHash.DIGITS + 1)
                    + ", '')) >= 0, FALSE), FALSE)\nLIMIT " + deletes);
        }
    }

    /** A cheap condition, on an index if there is one, that spares the server from hashing most other rows. */
    private String prefilter(List<Group> shared) {
        int[] candidates = IntStream.concat(target.seekers(), IntStream.of(statements.inserted()))
                .filter(i -> isCheapToCompare(i, shared))
                .toArray();
        if (candidates.length == 0) {
            return "";
        }
        ColumnWriter column = target.columns().get(candidates[0]);
        StringJoiner values = new StringJoiner(", ").setEmptyValue("NULL");
        boolean nulls = false;
        for (Group group : shared) {
            byte[] cell = group.difference.row().cell(candidates[0]);
            nulls |= cell == null;
            if (cell != null) {
                values.add(column.codec().operand(cell));
            }
        }
        return "(" + column.name() + " IN (" + values + ")" + (nulls ? " OR " + column.name() + " IS NULL" : "")
                + ") AND ";
    }

    private boolean isCheapToCompare(int position, List<Group> shared) {
        ColumnWriter column = target.columns().get(position);
        TypeFamily family = column.column().type().family();
        return (family == TypeFamily.INTEGER && column.seeksExactly())
                || (family == TypeFamily.TEXT
                        && shared.stream().allMatch(group -> {
                            byte[] cell = group.difference.row().cell(position);
                            return cell == null || cell.length <= 40;
                        }));
    }

    /** For whoever reads the file. Literals hold no line break. */
    private String show(Row row) {
        StringJoiner values = new StringJoiner(", ");
        for (int i : statements.inserted()) {
            byte[] cell = row.cell(i);
            values.add(
                    cell != null && cell.length > 60
                            ? "..."
                            : target.columns().get(i).codec().literal(cell));
        }
        return Ascii.truncate(values.toString(), 120, "...");
    }

    private static long seen(RowDifference difference) {
        return difference instanceof RowDifference.Extra extra
                ? extra.targetCopies()
                : ((RowDifference.Missing) difference).targetCopies();
    }

    /** Copies of one row that are all to be deleted or all to be inserted. */
    private static final class Group {
        final RowDifference difference;
        /** How many the target holds before that. */
        final long seen;

        int count;

        Group(RowDifference difference, long seen) {
            this.difference = difference;
            this.seen = seen;
        }

        long after() {
            return difference instanceof RowDifference.Extra ? seen - count : seen + count;
        }
    }
}
