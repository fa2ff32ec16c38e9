package io.syncdiff.core.check;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.KeyLookup;
import io.syncdiff.mysql.LargeValues;
import io.syncdiff.mysql.Relation;
import io.syncdiff.spill.DifferenceCodec;
import io.syncdiff.spill.Numbered;
import io.syncdiff.spill.Spool;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds what one comparison of rows has decided until all of it is done, and fetches the large values that repairs need. */
final class Verdicts implements AutoCloseable {
    private static final String TOO_LARGE =
            "a value is larger than the target's max_allowed_packet or an eighth of the Java heap";

    private final TablePlan plan;
    private final ChunkSink sink;
    private final RowMatcher matcher;
    private final Spool<Numbered<RowDifference>> differences;
    private long unsettled;
    private long unpaired;
    private boolean voided;

    Verdicts(TablePlan plan, ChunkSink sink) {
        this.plan = plan;
        this.sink = sink;
        this.matcher = new RowMatcher(plan.layout());
        this.differences = Spool.sorted(
                Numbered.codec(new DifferenceCodec(plan.layout())), Comparator.comparingLong(Numbered::number));
    }

    void missing(Numbered<Row> source, @Nullable String withheld, long targetCopies) {
        Row row = source.value();
        List<Integer> needed = row.isPlain() || withheld != null
                ? List.of()
                : IntStream.range(0, plan.layout().columns().size()).boxed().toList();
        fetch(row, needed)
                .ifPresentOrElse(
                        whole -> add(
                                source.number(),
                                new RowDifference.Missing(
                                        whole, hasHash(whole, needed) ? TOO_LARGE : withheld, targetCopies)),
                        () -> unsettled(row));
    }

    void extra(Row target, @Nullable String withheld, long targetCopies) {
        add(-1, new RowDifference.Extra(target, withheld, targetCopies));
    }

    /** Decides on two rows with one identity, which are no difference if only the text of a large JSON value differs. */
    void changed(Numbered<Row> source, Row target) {
        List<Integer> columns = matcher.differing(source.value(), target);
        Optional<Row> whole = fetch(source.value(), columns);
        Optional<Row> documents = Optional.of(target);
        if (!source.value().isPlain() || !target.isPlain()) {
            documents = fetch(
                    target,
                    columns.stream()
                            .filter(i -> plan.layout().columns().get(i).kind() == ValueKind.JSON)
                            .toList());
            if (whole.isEmpty() || documents.isEmpty()) {
                unsettled(target);
                return;
            }
            List<Integer> still = matcher.differing(whole.get(), documents.get());
            columns = columns.stream().filter(still::contains).toList();
        }
        if (!columns.isEmpty()) {
            Row row = whole.orElseThrow();
            add(
                    source.number(),
                    new RowDifference.Changed(row, target, columns, hasHash(row, columns) ? TOO_LARGE : null));
        }
    }

    void conflict(List<Row> sources) {
        add(
                -1,
                new RowDifference.Conflict(sources.stream()
                        .sorted(Comparator.comparingInt(Row::originIndex))
                        .toList()));
    }

    void suspected(@Nullable Row source, @Nullable Row target) {
        sink.suspected(source, target);
    }

    void unsettled(Row row) {
        unsettled++;
        sink.unsettled(row);
    }

    /** Counts a target row that was left for another chunk (1), or taken from one (-1). */
    void unpaired(int rows) {
        unpaired += rows;
    }

    boolean hasDifferences() {
        return differences.size() > 0;
    }

    /** Takes back every difference, because the rows were written meanwhile. */
    void unsettleAll() {
        differences.forEach(difference -> unsettled(difference.value().row()));
        voided = true;
    }

    void report(Tally tally, LongUnaryOperator positions) {
        tally.add(new Counts(0, 0, 0, 0, 0, 0, unsettled));
        tally.addUnpaired(unpaired);
        if (!voided) {
            differences.forEach(found ->
                    tally.report(found.number() < 0 ? -1 : positions.applyAsLong(found.number()), found.value()));
        }
    }

    @Override
    public void close() {
        differences.close();
    }

    private void add(long rank, RowDifference difference) {
        differences.add(new Numbered<>(rank, difference));
    }

    /** The row with those of its hashed values that are not too large; empty if one has changed since. */
    private Optional<Row> fetch(Row row, List<Integer> columns) {
        Optional<Row> whole = Optional.of(row);
        if (row.isPlain()) {
            return whole;
        }
        long limit = Math.min(
                plan.target().instance().facts().maxPacket(),
                Runtime.getRuntime().maxMemory() / 8);
        Relation relation = plan.relations().get(row.originIndex());
        KeyLookup lookup = plan.lookups().isEmpty() ? null : plan.lookups().get(row.originIndex());
        for (int column : columns) {
            if (row.state(column) == Row.State.HASHED) {
                whole = whole.flatMap(sofar -> LargeValues.fetch(relation, lookup, sofar, column, limit));
            }
        }
        return whole;
    }

    private static boolean hasHash(Row row, List<Integer> columns) {
        return !row.isPlain() && columns.stream().anyMatch(column -> row.state(column) == Row.State.HASHED);
    }
}
