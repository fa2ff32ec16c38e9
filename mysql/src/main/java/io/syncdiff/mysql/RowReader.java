package io.syncdiff.mysql;

import com.google.common.collect.Iterables;
import io.syncdiff.model.Row;
import io.syncdiff.model.ValueKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Reads rows as exact cells. Large values come as their hashes, so that a row always fits a packet and the heap. */
public final class RowReader {
    private static final byte HASHED = 1;

    private RowReader() {}

    /** Streams the rows of slices of one compared table to the sink, a statement at a time. */
    public static void read(List<Slice> slices, Patience patience, Sink sink) {
        read(slices, false, patience, sink::begin, found -> sink.add(found.row()), sink::end);
    }

    /** The rows of small slices, each with whether the user's condition selects it. */
    static List<Found> find(List<Slice> slices) {
        List<Found> all = new ArrayList<>();
        List<Found> statement = new ArrayList<>();
        read(slices, true, Patience.waiting(2), statement::clear, statement::add, () -> all.addAll(statement));
        return all;
    }

    private static void read(
            List<Slice> slices,
            boolean testsRange,
            Patience patience,
            Runnable begin,
            Consumer<Found> add,
            Runnable end) {
        boolean union = slices.size() > 1;
        List<Shape> shapes = new ArrayList<>();
        for (Slice slice : slices) {
            boolean again = !shapes.isEmpty()
                    && Iterables.getLast(shapes).relation.origin()
                            == slice.relation().origin();
            shapes.add(again ? Iterables.getLast(shapes) : new Shape(slice.relation(), union));
        }
        boolean tagged =
                union || (testsRange && !slices.get(0).relation().range().isEmpty());
        Slice.union(slices, i -> {
                    String selected = testsRange ? slices.get(i).relation().filter() : "TRUE";
                    return slices.get(i)
                            .select(shapes.get(i).columns
                                    + (tagged ? ", " + 2 * i + " + (" + selected + " IS TRUE)" : ""));
                })
                .forEach((instance, statements) -> {
                    for (String sql : statements) {
                        instance.read(sql, patience, cursor -> {
                            begin.run();
                            int width = shapes.get(0).forms.length;
                            while (cursor.next()) {
                                int tag = tagged ? (int) cursor.number(width) : 1;
                                add.accept(
                                        new Found(tag / 2, shapes.get(tag / 2).row(cursor), tag % 2 == 1));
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

        void add(Row row);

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

    /** What a column's bytes need after they arrive. */
    private enum Form {
        PLAIN,
        FLOATING,
        /** The first byte says whether the rest is the value or its hash. */
        TAGGED,
        ABSENT
    }

    /** One table's select list and the way back from it, decided once. */
    private static final class Shape {
        private final Relation relation;
        private final Form[] forms;
        private final String columns;

        Shape(Relation relation, boolean union) {
            this.relation = relation;
            this.forms = new Form[relation.fields().size()];
            StringJoiner list = new StringJoiner(", ");
            for (int i = 0; i < forms.length; i++) {
                // A UNION would convert each column to one type for all its tables.
                list.add(union ? "CAST(" + column(i) + " AS BINARY)" : column(i));
            }
            this.columns = list.toString();
        }

        private String column(int i) {
            Field field = relation.fields().get(i);
            forms[i] = Form.PLAIN;
            if (field instanceof Field.Constant constant) {
                return Literals.bytes(constant.cell());
            }
            if (!(field instanceof Field.Stored stored)) {
                forms[i] = Form.ABSENT;
                return "NULL";
            }
            ColumnCodec codec = stored.codec();
            long large = relation.encoding().largeCell();
            if (codec.form().kind() == ValueKind.FLOATING) {
                forms[i] = Form.FLOATING;
            } else if (codec.form().isFreeForm()
                    && codec.form().maxBytes() > large
                    && !relation.layout().identity().contains(i)) {
                forms[i] = Form.TAGGED;
                return "IF(OCTET_LENGTH(" + codec.value() + ") > " + large + ", CONCAT(CAST(x'01' AS BINARY), "
                        + codec.sha256() + "), CONCAT(CAST(x'00' AS BINARY), " + codec.value() + "))";
            }
            return codec.value();
        }

        Row row(Cursor cursor) throws SQLException {
            byte[][] cells = new byte[forms.length][];
            Row.State[] states = null;
            for (int i = 0; i < forms.length; i++) {
                byte[] sent = cursor.bytes(i);
                Form form = forms[i];
                if (form == Form.ABSENT) {
                    states = Row.State.mark(states, forms.length, i, Row.State.ABSENT);
                } else if (sent != null && form == Form.FLOATING) {
                    sent = ((Field.Stored) relation.fields().get(i)).codec().cell(sent);
                } else if (sent != null && form == Form.TAGGED) {
                    if (sent[0] == HASHED) {
                        states = Row.State.mark(states, forms.length, i, Row.State.HASHED);
                    }
                    sent = Arrays.copyOfRange(sent, 1, sent.length);
                }
                cells[i] = sent;
            }
            return new Row(relation.layout(), relation.origin(), cells, states);
        }
    }
}
