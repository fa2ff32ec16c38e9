package io.syncdiff.mysql;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads rows, each as one string of bytes, which costs the driver and the server far less than a cell for each column. */
public final class RowReader {
    private RowReader() {}

    /** Streams the rows of slices of one compared table to the sink, a statement at a time. */
    public static void read(List<Slice> slices, Patience patience, Sink sink) {
        read(
                slices,
                false,
                patience,
                sink::begin,
                (slice, bytes, selected) ->
                        sink.add(new PackedRow(slices.get(slice).relation().origin(), bytes)),
                sink::end);
    }

    /** The way from a relation's packed rows to their cells. */
    public static Function<byte[], Row> unpacker(Relation relation) {
        return relation.encoding().format(relation)::read;
    }

    /** The rows of small slices, each with whether the user's condition selects it. */
    static List<Found> find(List<Slice> slices) {
        List<Function<byte[], Row>> unpackers =
                slices.stream().map(slice -> unpacker(slice.relation())).toList();
        List<Found> all = new ArrayList<>();
        List<Found> statement = new ArrayList<>();
        read(
                slices,
                true,
                Patience.waiting(2),
                statement::clear,
                (slice, bytes, selected) ->
                        statement.add(new Found(slice, unpackers.get(slice).apply(bytes), selected)),
                () -> all.addAll(statement));
        return all;
    }

    private static void read(
            List<Slice> slices, boolean testsRange, Patience patience, Runnable begin, Taker taker, Runnable end) {
        boolean tagged = slices.size() > 1
                || (testsRange && !slices.get(0).relation().range().isEmpty());
        Slice.union(slices, i -> {
                    Relation relation = slices.get(i).relation();
                    String tag = ", " + 2 * i + " + (" + (testsRange ? relation.filter() : "TRUE") + " IS TRUE)";
                    return slices.get(i)
                            .select(relation.encoding().format(relation).sql() + (tagged ? tag : ""));
                })
                .forEach((instance, statements) -> {
                    for (String sql : statements) {
                        instance.read(sql, patience, cursor -> {
                            begin.run();
                            while (cursor.next()) {
                                byte[] bytes = cursor.bytes(0);
                                if (bytes == null) {
                                    throw new DiffException(
                                            DiffException.Code.SERVER,
                                            "A row on " + instance
                                                    + " is larger than its max_allowed_packet. Raise that.");
                                }
                                int tag = tagged ? (int) cursor.number(1) : 1;
                                slices.get(tag / 2).relation().encoding().saw(bytes);
                                taker.take(tag / 2, bytes, tag % 2 == 1);
                            }
                            return cursor;
                        });
                        end.run();
                    }
                });
    }

    /** Takes rows. A statement that is tried again begins again, and what it gave before must be dropped. */
    public interface Sink {
        void begin();

        void add(PackedRow row);

        /** The rows since {@link #begin} are complete. */
        void end();
    }

    /**
     * A row that a look-up found.
     *
     * @param slice which of the slices had it
     * @param selected whether the user's condition selects it
     */
    public record Found(int slice, Row row, boolean selected) {}

    private interface Taker {
        void take(int slice, byte[] bytes, boolean selected);
    }
}
