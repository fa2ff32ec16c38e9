package io.syncdiff.repair;

import com.google.common.collect.Lists;
import io.syncdiff.mysql.write.WriteSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try at one transaction of a fix file. What it did counts only once it has ended. */
final class Transaction {
    private static final String CYCLE_BROKEN = "the row trades unique values with one that could not be mended";

    private final WriteSession session;
    private final FixHeader header;
    private final long firstLine;
    /** The lines of the statements that changed a row, counted from the first. */
    private final BitSet changed = new BitSet();

    private final List<Miss> misses = new ArrayList<>();
    private long mended;
    private @Nullable Step surplus;

    Transaction(WriteSession session, FixHeader header, long firstLine) {
        this.session = session;
        this.header = header;
        this.firstLine = firstLine;
    }

    /** Runs the steps in a round trip or two. Any error leaves it open which of them ran. */
    void runTogether(List<Step> steps) throws SQLException {
        List<Long> counts = new ArrayList<>(steps.size());
        int sent = 0;
        for (int i = 0; i < steps.size(); i++) {
            // The guards of a shared DELETE can be asked again only until the next counts are taken.
            if (i == steps.size() - 1 || (i > 0 && steps.get(i - 1).kind() == Step.Kind.SURPLUS)) {
                counts.addAll(session.execute(Lists.transform(steps.subList(sent, i + 1), Step::countable)));
                for (; sent <= i; sent++) {
                    note(steps.get(sent), counts.get(sent));
                }
            }
        }
    }

    /** Runs one step, passes over the rows that the server refuses, and returns whether it changed any. */
    boolean run(Step step) throws SQLException {
        try {
            long count = session.execute(step.countable());
            note(step, count);
            return step.rows() > 0 && count > 0;
        } catch (SQLException e) {
            if ((step.rows() == 0 && step.kind() != Step.Kind.PARK) || !WriteSession.isAboutRow(e)) {
                throw e;
            }
            if (step.kind() == Step.Kind.INSERT_MANY) {
                return runEach(step);
            }
            miss(step.subject(), FixFile.rows(header, step), reason(e));
            surplus = null;
            return false;
        }
    }

    /** Runs the step that ends the transaction, and tells the tally. */
    void end(Step step, Tally tally) throws SQLException {
        boolean kept = step.kind() == Step.Kind.COMMIT || session.test(Cycles.WHOLE);
        session.execute(kept ? "COMMIT" : "ROLLBACK");
        if (kept) {
            tally.mended(mended);
        } else {
            changed.stream().forEach(line -> tally.skipped(new Step.Line(firstLine + line, ""), 1, CYCLE_BROKEN));
        }
        misses.forEach(miss -> tally.skipped(miss.line(), miss.rows(), miss.reason()));
    }

    private boolean runEach(Step insert) throws SQLException {
        long before = mended;
        for (Step.Line row : insert.items()) {
            try {
                mended += session.execute(insert.first() + " " + row.text());
            } catch (SQLException e) {
                if (!WriteSession.isAboutRow(e)) {
                    throw e;
                }
                miss(row, 1, reason(e));
            }
        }
        return mended > before;
    }

    private void note(Step step, long count) throws SQLException {
        long rows = FixFile.rows(header, step);
        if (rows > 0) {
            mended += count;
            changed.set(Math.toIntExact(step.subject().number() - firstLine), count > 0);
            long unexplained = rows - count;
            if (unexplained > 0 && surplus != null) {
                unexplained -= missSurplus(surplus.items());
            }
            miss(step.subject(), unexplained, Tally.UNMATCHED);
        }
        surplus = step.kind() == Step.Kind.SURPLUS ? step : null;
    }

    private long missSurplus(List<Step.Line> copies) throws SQLException {
        List<Boolean> failed = session.test(Lists.transform(copies, copy -> copy.text() + " = ''"));
        int before = misses.size();
        for (int i = 0; i < copies.size(); i++) {
            miss(copies.get(i), failed.get(i) ? 1 : 0, Tally.UNMATCHED);
        }
        return (long) misses.size() - before;
    }

    private void miss(Step.Line line, long rows, String reason) {
        if (rows > 0) {
            misses.add(new Miss(line, rows, reason));
        }
    }

    /** The server's own words would quote the row's values. */
    private static String reason(SQLException e) {
        return switch (e.getErrorCode()) {
            case 1062, 1586 -> "the row is there already, or another row has one of its unique values";
            case 3819, 4025 -> "a CHECK constraint of the target refuses the row";
            case 1526 -> "the target has no partition for the row";
            default -> "the target refuses the row's values with error " + e.getErrorCode();
        };
    }

    private record Miss(Step.Line line, long rows, String reason) {}
}
