package io.syncdiff.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Location;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.TableName;
import io.syncdiff.model.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes the rows of a table whose first column is the key {@code id}. */
public record Rows(RowLayout layout) {

    public static Rows of(TableName name, ComparedColumn... others) {
        List<ComparedColumn> columns = new ArrayList<>(List.of(column("id", "int")));
        columns.addAll(List.of(others));
        return new Rows(new RowLayout(
                name, columns, List.of(0), List.of(new Location("new", name), new Location("old", name))));
    }

    public static Rows of(ComparedColumn... others) {
        return of(new TableName("shop", "t"), others);
    }

    public static ComparedColumn column(String name, String type) {
        return column(name, type, type, null);
    }

    public static ComparedColumn column(String name, String sourceType, String targetType, String targetDefault) {
        Column source = definition(name, sourceType, null);
        ValueKind kind =
                switch (source.type().family()) {
                    case TIMESTAMP -> ValueKind.DATETIME;
                    case ENUM -> ValueKind.TEXT;
                    default -> ValueKind.valueOf(source.type().family().name());
                };
        return new ComparedColumn(name, kind, "utf8mb4", 0, source, definition(name, targetType, targetDefault));
    }

    private static Column definition(String name, String type, String defaultValue) {
        Column.Default declared = defaultValue == null ? null : new Column.Default(defaultValue, false);
        return new Column(name, ColumnType.parse(type, null, null), true, declared, null, null, Set.of());
    }

    /** The same table, merged from two shards. */
    public Rows sharded() {
        List<Location> origins = new ArrayList<>(layout.origins());
        origins.add(new Location("old2", layout.table()));
        return new Rows(new RowLayout(layout.table(), layout.columns(), layout.identity(), origins));
    }

    public Row row(int origin, long id, Object... values) {
        byte[][] cells = new byte[layout.columns().size()][];
        cells[0] = Long.toString(id).getBytes(UTF_8);
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Double number) {
                cells[i + 1] = Longs.toByteArray(Double.doubleToLongBits(number));
            } else if (value != null) {
                cells[i + 1] =
                        value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8);
            }
        }
        return new Row(layout, origin, cells, null);
    }

    public RowDifference missing(long id, Object... values) {
        return new RowDifference.Missing(row(1, id, values), null);
    }

    public RowDifference extra(long id, Object... values) {
        return new RowDifference.Extra(row(0, id, values), null);
    }

    /** A changed row from the source's values followed by the target's. */
    public RowDifference changed(long id, Object... values) {
        int half = values.length / 2;
        Row source = row(1, id, Arrays.copyOfRange(values, 0, half));
        Row target = row(0, id, Arrays.copyOfRange(values, half, values.length));
        List<Integer> columns = IntStream.rangeClosed(1, half)
                .filter(i -> !Arrays.equals(source.cell(i), target.cell(i)))
                .boxed()
                .toList();
        return new RowDifference.Changed(source, target, columns, null);
    }
}
