package io.syncdiff.repair;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import io.syncdiff.mysql.ColumnCodec;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.write.TargetTable;
import io.syncdiff.mysql.write.UniqueKey;
import io.syncdiff.spill.Numbered;
import io.syncdiff.spill.RowCodec;
import io.syncdiff.spill.Spool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Asks the target which of its rows hold the unique values that repaired rows need. */
final class Claims implements AutoCloseable {
    private static final int BATCH = 250;

    private final RowStatements statements;
    private final TargetTable target;
    private final RowOrder order;
    private final int keyCount;
    /** Each holder, with only its key filled in, numbered by the claiming row and the unique key. */
    private final Spool<Numbered<Row>> holders;

    private final List<Numbered<String>> questions = new ArrayList<>();
    private long questionBytes;
    private boolean onlyInserts = true;
    private int rows;

    Claims(RowStatements statements, RowOrder order) {
        this.statements = statements;
        this.target = statements.target();
        this.order = order;
        this.keyCount = statements.keys().size();
        this.holders = Spool.sorted(
                Numbered.codec(new RowCodec(target.layout())),
                Comparator.<Numbered<Row>, Row>comparing(Numbered::value, order::compareRows)
                        .thenComparingLong(Numbered::number));
    }

    /** Adds the next row: first the updates, then the inserts. */
    void add(RowDifference difference) {
        for (UniqueKey key : statements.contested(difference)) {
            String condition = key.holders(difference);
            if (condition != null) {
                questions.add(new Numbered<>(
                        (long) rows * keyCount + statements.keys().indexOf(key), condition));
                questionBytes += condition.length();
                onlyInserts &= difference instanceof RowDifference.Missing;
            }
            if (questions.size() == BATCH || questionBytes > target.statementBudget()) {
                ask();
            }
        }
        rows++;
    }

    /** Whether no row needs a value that another holds. */
    boolean isEmpty() {
        ask();
        return holders.size() == 0;
    }

    /** Who waits for whom, given the deletes and the updates in their order. */
    WaitGraph graph(Iterable<RowDifference> deletes, Iterable<RowDifference> updates, boolean canSetAside) {
        WaitGraph graph = new WaitGraph(rows, Math.toIntExact(holders.size()));
        PeekingIterator<RowDifference> deleted = Iterators.peekingIterator(deletes.iterator());
        PeekingIterator<RowDifference> updated = Iterators.peekingIterator(updates.iterator());
        int update = 0;
        for (Numbered<Row> claim : holders) {
            Row holder = claim.value();
            int waiter = (int) (claim.number() / keyCount);
            UniqueKey key = statements.keys().get((int) (claim.number() % keyCount));
            while (compareNext(deleted, holder) < 0) {
                deleted.next();
            }
            for (; compareNext(updated, holder) < 0; update++) {
                updated.next();
            }
            if (compareNext(updated, holder) == 0
                    && statements.contested(updated.peek()).contains(key)) {
                graph.waits(waiter, update);
            } else if (compareNext(deleted, holder) != 0) {
                graph.block(waiter);
            }
        }
        graph.solve(canSetAside);
        return graph;
    }

    @Override
    public void close() {
        holders.close();
    }

    private int compareNext(PeekingIterator<RowDifference> rest, Row holder) {
        return rest.hasNext() ? order.compareRows(RowOrder.onTarget(rest.peek()), holder) : 1;
    }

    private void ask() {
        if (!questions.isEmpty() && (!onlyInserts || isAnyHeld())) {
            read().forEach(holders::add);
        }
        questions.clear();
        questionBytes = 0;
        onlyInserts = true;
    }

    /** New rows seldom collide, and one range read is far cheaper than a SELECT for each. */
    private boolean isAnyHeld() {
        StringJoiner any = new StringJoiner(") OR (", "SELECT 1 FROM " + target.name() + " WHERE (", ") LIMIT 1");
        questions.forEach(question -> any.add(question.value()));
        return !target.server().query(any.toString()).isEmpty();
    }

    private List<Numbered<Row>> read() {
        RowLayout layout = target.layout();
        List<ColumnCodec> codecs = layout.identity().stream()
                .map(i -> target.columns().get(i).codec())
                .toList();
        String from =
                codecs.stream().map(ColumnCodec::valueInUnion).collect(joining(", ", ", ", " FROM " + target.name()));
        String sql = questions.stream()
                .map(question -> "SELECT " + question.number() + from + " WHERE " + question.value())
                .collect(joining(" UNION ALL "));
        return target.server().read(sql, Patience.waiting(10), cursor -> {
            List<Numbered<Row>> found = new ArrayList<>();
            while (cursor.next()) {
                byte[][] cells = new byte[layout.columns().size()][];
                for (int i = 0; i < codecs.size(); i++) {
                    byte[] sent = cursor.bytes(i + 1);
                    cells[layout.identity().get(i)] =
                            sent == null ? null : codecs.get(i).cell(sent);
                }
                found.add(new Numbered<>(cursor.number(0), new Row(layout, 0, cells, null)));
            }
            return found;
        });
    }
}
