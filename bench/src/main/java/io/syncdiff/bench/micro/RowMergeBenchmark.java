package io.syncdiff.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.syncdiff.core.check.RowMerge;
import io.syncdiff.core.check.Sieve;
import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Location;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.TableName;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.PackedRow;
import io.syncdiff.spill.Numbered;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * How fast one thread compares a leaf's rows of eight columns, once they are in memory: the sieve, which sees every row,
 * and the merge, which sees those that the sieve leaves.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class RowMergeBenchmark {
    private static final int ROWS = 8_000;
    private static final int COLUMNS = 8;

    @Param({"25", "10000"})
    public int oneDiffersIn;

    @Param({"true", "false"})
    public boolean keyed;

    private final List<Numbered<Row>> source = new ArrayList<>();
    private final List<Numbered<Row>> target = new ArrayList<>();
    private final List<Numbered<PackedRow>> packedSource = new ArrayList<>();
    private final List<Numbered<PackedRow>> packedTarget = new ArrayList<>();
    private RowLayout layout;
    private long bytes;

    @Setup
    public void drawRows() {
        TableName table = new TableName("bench", "t");
        layout = new RowLayout(
                table,
                IntStream.range(0, COLUMNS).mapToObj(RowMergeBenchmark::column).toList(),
                keyed ? List.of(0) : List.of(),
                List.of(new Location("target", table), new Location("source", table)));
        Random random = new Random(1);
        for (int i = 0; i < ROWS; i++) {
            byte[][] expected = new byte[COLUMNS][];
            byte[][] actual = new byte[COLUMNS][];
            for (int c = 0; c < COLUMNS; c++) {
                expected[c] = Long.toString(c == 0 ? 3L * i : random.nextLong()).getBytes(UTF_8);
                actual[c] = expected[c].clone();
                bytes += expected[c].length;
            }
            if (i % oneDiffersIn == 0) actual[COLUMNS - 1][0] = '#';
            source.add(new Numbered<>(i, new Row(layout, 1, expected, null)));
            target.add(new Numbered<>(i, new Row(layout, 0, actual, null)));
            packedSource.add(new Numbered<>(i, new PackedRow(1, Bytes.concat(expected))));
            packedTarget.add(new Numbered<>(i, new PackedRow(0, Bytes.concat(actual))));
        }
    }

    private static ComparedColumn column(int position) {
        boolean number = position < COLUMNS / 2;
        ColumnType type = ColumnType.parse(number ? "bigint" : "varchar(40)", number ? null : "utf8mb4", null);
        Column column = new Column("c" + position, type, false, null, null, null, Set.of());
        return new ComparedColumn(
                column.name(), number ? ValueKind.INTEGER : ValueKind.TEXT, "utf8mb4", 0, column, column);
    }

    @Benchmark
    public long sift(Work work, Blackhole found) {
        work.add(ROWS, bytes);
        return Sieve.sift(
                sorted(packedSource, Sieve::compare).iterator(),
                sorted(packedTarget, Sieve::compare).iterator(),
                found::consume);
    }

    @Benchmark
    public void merge(Work work, Blackhole found) {
        RowMerge merge = new RowMerge(layout);
        Comparator<Numbered<Row>> order = Comparator.comparing(Numbered::value, merge.order());
        work.add(ROWS, bytes);
        merge.merge(sorted(source, order).iterator(), sorted(target, order).iterator(), new Consumed(found));
    }

    private static <T> List<T> sorted(List<T> rows, Comparator<T> order) {
        List<T> copy = new ArrayList<>(rows);
        copy.sort(order);
        return copy;
    }

    private record Consumed(Blackhole found) implements RowMerge.Suspects {
        @Override
        public void sourceOnly(Numbered<Row> source, long targetCopies) {
            found.consume(source);
        }

        @Override
        public void targetOnly(Row target, long targetCopies) {
            found.consume(target);
        }

        @Override
        public void changed(Numbered<Row> source, Row target) {
            found.consume(source);
        }

        @Override
        public void repeated(List<Row> sources) {
            found.consume(sources);
        }
    }
}
