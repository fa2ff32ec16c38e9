package io.syncdiff.bench.baseline;

import io.syncdiff.bench.baseline.Table.Checksum;
import io.syncdiff.bench.data.Differences;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Checks the chunks of one target table against its source tables. */
record ChunkCheck(List<Table> sources, Table target, ExecutorService helpers) {
    private static final long BISECT_ABOVE_ROWS = 1_000;

    private record Comparison(Range range, boolean equal, long targetRows) {}

    Differences run(Range chunk, Path fixFile) throws Exception {
        Comparison whole = compare(chunk);
        return whole.equal() ? Differences.NONE : mergeRows(bisect(whole)).writeTo(fixFile);
    }

    /** Asks the target and every shard at once. */
    private Comparison compare(Range range) throws SQLException, ExecutionException, InterruptedException {
        List<Future<Checksum>> shards = new ArrayList<>();
        for (Table source : sources) shards.add(helpers.submit(() -> source.checksum(range)));
        Checksum actual = target.checksum(range);
        Checksum expected = new Checksum(0, 0);
        for (Future<Checksum> shard : shards) expected = expected.plus(shard.get());
        return new Comparison(range, expected.equals(actual), actual.rows());
    }

    private Range bisect(Comparison differing) throws SQLException, ExecutionException, InterruptedException {
        Range range = differing.range();
        if (differing.targetRows() <= BISECT_ABOVE_ROWS || range.key().isEmpty()) return range;
        List<String> middle = target.keyAt(range, differing.targetRows() / 2);
        Comparison lower = compare(range.upTo(middle));
        Comparison upper = compare(range.after(middle));
        if (lower.equal() == upper.equal()) return range;
        return bisect(lower.equal() ? upper : lower);
    }

    private FixFile mergeRows(Range range) throws SQLException {
        FixFile fixes = new FixFile(target, range);
        Comparator<byte[][]> order = OrderedRows.order(target.definition());
        try (OrderedRows sourceRows = new OrderedRows(sources, range);
                OrderedRows targetRows = new OrderedRows(List.of(target), range)) {
            byte[][] expected = sourceRows.next();
            byte[][] actual = targetRows.next();
            while (expected != null && actual != null) {
                int sign = order.compare(expected, actual);
                if (sign < 0) fixes.missing(expected);
                else if (sign > 0) fixes.extra(actual);
                else if (!Arrays.deepEquals(expected, actual)) fixes.changed(expected, actual);
                if (sign <= 0) expected = sourceRows.next();
                if (sign >= 0) actual = targetRows.next();
            }
            for (; expected != null; expected = sourceRows.next()) fixes.missing(expected);
            for (; actual != null; actual = targetRows.next()) fixes.extra(actual);
        }
        return fixes;
    }
}
