package io.syncdiff.bench.baseline;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A range's rows from one table or from several shards, in key order. */
final class OrderedRows implements AutoCloseable {
    private final List<Database.Cursor> cursors = new ArrayList<>();
    private final PriorityQueue<Head> heads;
    private final int width;

    @SuppressWarnings("ArrayRecordComponent") // Ordered by a comparator, never tested for equality.
    private record Head(byte[][] row, Database.Cursor cursor) {}

    OrderedRows(List<Table> tables, Range range) throws SQLException {
        Definition definition = tables.get(0).definition();
        width = definition.columns().size();
        heads = new PriorityQueue<>(Comparator.comparing(Head::row, order(definition)));
        for (Table table : tables) cursors.add(table.rows(range));
        for (Database.Cursor cursor : cursors) advance(cursor);
    }

    /** Upstream's order: numbers as doubles, all else as bytes. */
    static Comparator<byte[][]> order(Definition definition) {
        List<Comparator<byte[][]>> columns = new ArrayList<>();
        for (String name : definition.order()) {
            int i = definition.names().indexOf(name);
            Comparator<byte[]> cells = definition.columns().get(i).isNumber()
                    ? Comparator.comparingDouble(cell -> Double.parseDouble(new String(cell, US_ASCII)))
                    : Arrays::compareUnsigned;
            columns.add(Comparator.comparing(row -> row[i], Comparator.nullsFirst(cells)));
        }
        return columns.stream().reduce(Comparator::thenComparing).orElseThrow();
    }

    byte @Nullable [][] next() throws SQLException {
        Head head = heads.poll();
        if (head == null) return null;
        advance(head.cursor());
        return head.row();
    }

    private void advance(Database.Cursor cursor) throws SQLException {
        if (!cursor.results.next()) return;
        byte[][] row = new byte[width][];
        for (int i = 0; i < width; i++) row[i] = cursor.results.getBytes(i + 1);
        heads.add(new Head(row, cursor));
    }

    @Override
    public void close() throws SQLException {
        for (Database.Cursor cursor : cursors) cursor.close();
    }
}
