package io.syncdiff.core.check;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Row;
import io.syncdiff.model.Side;
import io.syncdiff.mysql.RowReader;
import io.syncdiff.spill.Numbered;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;

/** Reads some rows from both sides, merges them, confirms what differs, and only then reports it: all or nothing. */
final class RowComparison {
    private final TablePlan plan;
    private final Tally tally;
    private final RowMerge merge;

    RowComparison(TablePlan plan, Tally tally) {
        this.plan = plan;
        this.tally = tally;
        this.merge = new RowMerge(plan.layout());
    }

    /**
     * Compares the rows that the reader gives for each side.
     *
     * @param positions a source row's position in the chunk, from its rank among the rows read
     */
    void compare(BiConsumer<Side, RowReader.Sink> reader, LongUnaryOperator positions) {
        try (Verdicts verdicts = new Verdicts(plan, tally.sink())) {
            Counts rows;
            try (SideRows source = rows();
                    SideRows target = rows()) {
                read(reader, source, target);
                rows = Counts.rows(source.size(), target.size());
                if (plan.layout().hasIdentity()) {
                    try (Confirmation confirmation = new Confirmation(plan, verdicts)) {
                        tally.addClusters(merge.merge(source.iterator(), target.iterator(), confirmation));
                        confirmation.finish();
                    }
                } else {
                    tally.addClusters(merge.merge(source.iterator(), target.iterator(), new Surplus(verdicts)));
                    if (verdicts.hasDifferences() && hasMoved(reader, source, target)) {
                        verdicts.unsettleAll();
                    }
                }
            }
            tally.add(rows);
            verdicts.report(tally, positions);
        }
    }

    private SideRows rows() {
        return new SideRows(plan.layout(), merge.order());
    }

    private void read(BiConsumer<Side, RowReader.Sink> reader, RowReader.Sink source, RowReader.Sink target) {
        plan.connections().inParallel(List.of(Side.values()), side -> {
            reader.accept(side, side == Side.SOURCE ? source : target);
            return side;
        });
    }

    /** Rows with no identity cannot be looked up, so the second read is of all of them. */
    private boolean hasMoved(BiConsumer<Side, RowReader.Sink> reader, SideRows source, SideRows target) {
        Fingerprint sourceNow = new Fingerprint();
        Fingerprint targetNow = new Fingerprint();
        read(reader, sourceNow, targetNow);
        return !sourceNow.isOf(source) || !targetNow.isOf(target);
    }

    /** Where rows have no identity, each copy that one side lacks is a difference. */
    private record Surplus(Verdicts verdicts) implements RowMerge.Suspects {
        @Override
        public void sourceOnly(Numbered<Row> source, long targetCopies) {
            verdicts.missing(source, null, targetCopies);
        }

        @Override
        public void targetOnly(Row target, long targetCopies) {
            verdicts.extra(target, null, targetCopies);
        }

        @Override
        public void changed(Numbered<Row> source, Row target) {
            throw new IllegalStateException("rows that are matched by all their columns cannot differ");
        }

        @Override
        public void repeated(List<Row> sources) {
            throw new IllegalStateException("rows with no identity may repeat");
        }
    }

    /** A sum of row hashes, which tells whether two reads gave the same rows in any order. */
    private static final class Fingerprint implements RowReader.Sink {
        private long sum;
        private long arriving;

        @Override
        public void begin() {
            arriving = 0;
        }

        @Override
        public void add(Row row) {
            arriving += hash(row);
        }

        @Override
        public void end() {
            sum += arriving;
        }

        boolean isOf(SideRows rows) {
            long other = 0;
            for (Numbered<Row> row : rows) {
                other += hash(row.value());
            }
            return sum == other;
        }

        private static long hash(Row row) {
            Hasher hasher = Hashing.murmur3_128().newHasher();
            for (int i = 0; i < row.layout().columns().size(); i++) {
                byte[] cell = row.cell(i);
                hasher = cell == null
                        ? hasher.putInt(-1)
                        : hasher.putInt(cell.length).putBytes(cell);
            }
            return hasher.hash().asLong();
        }
    }
}
