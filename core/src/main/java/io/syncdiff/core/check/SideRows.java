package io.syncdiff.core.check;

import io.syncdiff.mysql.PackedRow;
import io.syncdiff.mysql.RowReader;
import io.syncdiff.spill.Codec;
import io.syncdiff.spill.Numbered;
import io.syncdiff.spill.Spool;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Iterator;

/** One side's packed rows, sorted by their bytes. Each is numbered by its rank in the order in which the rows arrived. */
final class SideRows implements RowReader.Sink, Iterable<Numbered<PackedRow>>, AutoCloseable {
    private static final Codec<Numbered<PackedRow>> CODEC = Numbered.codec(new Codec<>() {
        @Override
        public void write(DataOutputStream out, PackedRow row) throws IOException {
            out.writeInt(row.origin());
            out.writeInt(row.bytes().length);
            out.write(row.bytes());
        }

        @Override
        public PackedRow read(DataInputStream in) throws IOException {
            PackedRow row = new PackedRow(in.readInt(), new byte[in.readInt()]);
            in.readFully(row.bytes());
            return row;
        }

        @Override
        public long weight(PackedRow row) {
            return 48L + row.bytes().length;
        }
    });

    private Spool<Numbered<PackedRow>> rows = Spool.sorted(CODEC, Sieve::compare);
    /** The rows of the statement that is running, which may yet fail. */
    private Spool<Numbered<PackedRow>> arriving = Spool.queue(CODEC);

    @Override
    public void begin() {
        arriving.close();
        arriving = rows.size() == 0 ? Spool.sorted(CODEC, Sieve::compare) : Spool.queue(CODEC);
    }

    @Override
    public void add(PackedRow row) {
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
        arriving = Spool.queue(CODEC);
    }

    long size() {
        return rows.size();
    }

    @Override
    public Iterator<Numbered<PackedRow>> iterator() {
        return rows.iterator();
    }

    @Override
    public void close() {
        rows.close();
        arriving.close();
    }
}
