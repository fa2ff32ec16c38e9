package io.syncdiff.core.check;

import io.syncdiff.model.Row;
import io.syncdiff.model.RowLayout;
import io.syncdiff.mysql.RowReader;
import io.syncdiff.spill.Codec;
import io.syncdiff.spill.Numbered;
import io.syncdiff.spill.RowCodec;
import io.syncdiff.spill.Spool;
import java.util.Comparator;
import java.util.Iterator;

/** One side's rows, sorted for the merge. Each is numbered by its rank in the order in which the rows arrived. */
final class SideRows implements RowReader.Sink, Iterable<Numbered<Row>>, AutoCloseable {
    private final Codec<Numbered<Row>> codec;
    private final Comparator<Numbered<Row>> order;
    private Spool<Numbered<Row>> rows;
    /** The rows of the statement that is running, which may yet fail. */
    private Spool<Numbered<Row>> arriving;

    SideRows(RowLayout layout, Comparator<Row> rowOrder) {
        this.codec = Numbered.codec(new RowCodec(layout));
        this.order = (one, other) -> rowOrder.compare(one.value(), other.value());
        this.rows = Spool.sorted(codec, order);
        this.arriving = Spool.queue(codec);
    }

    @Override
    public void begin() {
        arriving.close();
        arriving = rows.size() == 0 ? Spool.sorted(codec, order) : Spool.queue(codec);
    }

    @Override
    public void add(Row row) {
        arriving.add(new Numbered<>(rows.size() + arriving.size(), row));
    }

    @Override
    public void end() {
        if (rows.size() == 0) {
            rows = arriving;
        } else {
            arriving.forEach(rows::add);
            arriving.close();
        }
        arriving = Spool.queue(codec);
    }

    long size() {
        return rows.size();
    }

    @Override
    public Iterator<Numbered<Row>> iterator() {
        return rows.iterator();
    }

    @Override
    public void close() {
        rows.close();
        arriving.close();
    }
}
