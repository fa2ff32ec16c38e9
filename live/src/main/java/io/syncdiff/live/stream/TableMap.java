package io.syncdiff.live.stream;

import static io.syncdiff.model.TypeFamily.BINARY;
import static io.syncdiff.model.TypeFamily.DECIMAL;
import static io.syncdiff.model.TypeFamily.ENUM;
import static io.syncdiff.model.TypeFamily.FLOATING;
import static io.syncdiff.model.TypeFamily.GEOMETRY;
import static io.syncdiff.model.TypeFamily.INTEGER;
import static io.syncdiff.model.TypeFamily.SET;
import static io.syncdiff.model.TypeFamily.VECTOR;
import static io.syncdiff.model.TypeFamily.YEAR;

import io.syncdiff.model.TypeFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a table map event says about a table's columns. How much that is depends on {@code binlog_row_metadata}. */
final class TableMap {
    private static final int SIGNEDNESS = 1;
    private static final int USUAL_COLLATION = 2;
    private static final int COLLATIONS = 3;
    private static final int NAMES = 4;
    private static final int SET_LABELS = 5;
    private static final int ENUM_LABELS = 6;
    private static final int USUAL_LABEL_COLLATION = 10;
    private static final int LABEL_COLLATIONS = 11;

    private final List<Facts> columns = new ArrayList<>();

    /** One column. What the log leaves out is null, zero or empty. */
    static final class Facts {
        final Storage storage;
        final List<byte[]> labels = new ArrayList<>();

        @Nullable
        String name;

        @Nullable
        Boolean unsigned;

        int collation;

        Facts(Storage storage) {
            this.storage = storage;
        }
    }

    /** Reads the part of the event that follows the table's name. */
    TableMap(Bytes event, boolean mariaDb) {
        byte[] types = event.take(event.packedInt());
        Bytes parameters = event.slice(event.packedInt());
        for (byte type : types) {
            columns.add(new Facts(Storage.read(type & 0xFF, parameters)));
        }
        event.skip((types.length + 7) / 8);
        List<Facts> strings = of(BINARY, mariaDb ? GEOMETRY : VECTOR);
        while (event.remaining() > 0) {
            int kind = event.oneByte();
            Bytes field = event.slice(event.packedInt());
            switch (kind) {
                case SIGNEDNESS -> readSigns(field, of(INTEGER, DECIMAL, FLOATING, YEAR));
                case USUAL_COLLATION -> readUsualCollation(field, strings);
                case COLLATIONS -> strings.forEach(column -> column.collation = field.packedInt());
                case NAMES -> columns.forEach(column -> column.name = field.utf8(field.packedInt()));
                case SET_LABELS -> readLabels(field, of(SET));
                case ENUM_LABELS -> readLabels(field, of(ENUM));
                case USUAL_LABEL_COLLATION -> readUsualCollation(field, of(ENUM, SET));
                case LABEL_COLLATIONS -> of(ENUM, SET).forEach(column -> column.collation = field.packedInt());
                default -> {}
            }
        }
    }

    List<Facts> columns() {
        return columns;
    }

    boolean hasNames() {
        return columns.get(0).name != null;
    }

    private List<Facts> of(TypeFamily... families) {
        Set<TypeFamily> wanted = Set.of(families);
        return columns.stream()
                .filter(column -> wanted.contains(column.storage.family()))
                .toList();
    }

    private static void readSigns(Bytes field, List<Facts> numbers) {
        byte[] bits = field.take(field.remaining());
        for (int i = 0; i < numbers.size(); i++) {
            numbers.get(i).unsigned = (bits[i / 8] & (0x80 >> i % 8)) != 0;
        }
    }

    /** The collation that most of the columns have, then the exceptions. */
    private static void readUsualCollation(Bytes field, List<Facts> columns) {
        int usual = field.packedInt();
        columns.forEach(column -> column.collation = usual);
        while (field.remaining() > 0) {
            columns.get(field.packedInt()).collation = field.packedInt();
        }
    }

    private static void readLabels(Bytes field, List<Facts> columns) {
        for (Facts column : columns) {
            for (int left = field.packedInt(); left > 0; left--) {
                column.labels.add(field.take(field.packedInt()));
            }
        }
    }
}
