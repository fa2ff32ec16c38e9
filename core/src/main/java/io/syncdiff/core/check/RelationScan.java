package io.syncdiff.core.check;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.KeyRange;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.Relation;
import io.syncdiff.mysql.Slice;
import io.syncdiff.splitter.Guide;
import io.syncdiff.splitter.Piece;
import io.syncdiff.splitter.Splitters;
import java.util.List;
import java.util.function.BiConsumer;

/** Runs a statement over a range of one relation, piece by piece, splitting any piece that times out. */
final class RelationScan {
    private final TablePlan plan;
    private final Relation relation;
    private final ChunkSink sink;

    RelationScan(TablePlan plan, Relation relation, ChunkSink sink) {
        this.plan = plan;
        this.relation = relation;
        this.sink = sink;
    }

    /** Scans a range of any size. The statement must have no effect if it fails. */
    void scan(KeyRange range, BiConsumer<Slice, Patience> statement) {
        plan.splitter(relation, range).forEach(plan.pace()::grain, piece -> scan(piece, statement));
    }

    /** Scans a range that should fit one statement. */
    void scan(Piece piece, BiConsumer<Slice, Patience> statement) {
        // The other side scans as many rows for the same progress.
        sink.beforeScan(piece.rows() / 2);
        scan(piece, statement, 0);
    }

    private void scan(Piece piece, BiConsumer<Slice, Patience> statement, int splits) {
        Patience patience = Timeouts.patience(relation, splits);
        try {
            statement.accept(relation.slice(piece.range()), patience);
        } catch (DiffException e) {
            Timeouts.requireSplittable(e, patience);
            Splitters.sampling(Guide.of(List.of(relation)).holding(piece.rows()), piece.range())
                    .forEach(
                            () -> plan.pace().grain().atMost(Timeouts.smaller(piece.rows())),
                            part -> scan(part, statement, splits + 1));
        }
    }
}
