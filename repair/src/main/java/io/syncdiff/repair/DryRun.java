package io.syncdiff.repair;

import io.syncdiff.mysql.write.WriteSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Asks whether each guard of a file holds now. It writes nothing, not even to roll it back. */
final class DryRun {
    private final WriteSession session;
    private final FixHeader header;
    private final Tally tally;
    private final List<Guard> guards = new ArrayList<>();

    DryRun(WriteSession session, FixHeader header, Tally tally) {
        this.session = session;
        this.header = header;
        this.tally = tally;
    }

    void run(FixReader steps) throws SQLException {
        boolean inCycle = false;
        Step.Kind before = Step.Kind.COMMIT;
        while (steps.hasNext()) {
            Step step = steps.next();
            switch (step.kind()) {
                case CHANGE -> {
                    if (before != Step.Kind.SURPLUS) {
                        add(step.subject(), step.rows(), exists(guardOf(step)));
                    }
                }
                case INSERT -> add(step.subject(), FixFile.rows(header, step), guardOf(step));
                case INSERT_MANY -> addAbsences(step);
                case SURPLUS -> {
                    for (Step.Line copy : step.items()) {
                        add(copy, 1, copy.text() + " <> ''");
                    }
                }
                case SETTING -> {
                    // Those of a cycle would lock rows, and no guard needs them.
                    if (!inCycle) {
                        ask();
                        session.execute(step.sql());
                    }
                }
                case PARK -> {}
                case CYCLE_START, CYCLE_END -> inCycle = step.kind() == Step.Kind.CYCLE_START;
                default -> {
                    ask();
                    session.execute("ROLLBACK");
                }
            }
            before = step.kind();
        }
        ask();
    }

    private void addAbsences(Step insert) throws SQLException {
        List<String> names = Quoting.items(insert.first());
        for (Step.Line row : insert.items()) {
            List<String> values = Quoting.items(row.text());
            StringJoiner key = new StringJoiner(" AND ");
            for (int i = 0; i < header.keyColumns(); i++) {
                key.add(names.get(i) + " = " + values.get(i));
            }
            add(row, 1, "NOT " + exists(key.toString()));
        }
    }

    private void add(Step.Line line, long rows, String condition) throws SQLException {
        if (rows > 0) {
            guards.add(new Guard(line, rows, condition));
        }
        if (guards.size() == FixWriter.TRANSACTION_ROWS) {
            ask();
        }
    }

    private void ask() throws SQLException {
        List<Boolean> held = session.test(guards.stream().map(Guard::condition).toList());
        for (int i = 0; i < guards.size(); i++) {
            Guard guard = guards.get(i);
            if (held.get(i)) {
                tally.mended(guard.rows());
            } else {
                tally.skipped(guard.line(), guard.rows(), Tally.UNMATCHED);
            }
        }
        guards.clear();
    }

    private String exists(String condition) {
        return "EXISTS (SELECT 1 FROM " + header.table().quoted() + " WHERE " + condition + ")";
    }

    private static String guardOf(Step step) {
        return step.lines().get(1).text().substring("WHERE ".length());
    }

    private record Guard(Step.Line line, long rows, String condition) {}
}
