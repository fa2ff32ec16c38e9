package io.syncdiff.live.stream;

import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts the row events of one table, in one shape, into the images that its rule selects. */
final class Layout {
    private final TableName table;
    private final List<Field> fields;
    private final int[] selected;
    private final List<LoggedColumn> columns;
    private final Predicate<RowImage> filter;

    Layout(TableName table, List<Field> fields, StreamRule rule) {
        this.table = table;
        this.fields = fields;
        selected = rule.selectedColumns().isEmpty()
                ? IntStream.range(0, fields.size()).toArray()
                : rule.selectedColumns().stream().mapToInt(this::indexOf).toArray();
        columns = IntStream.of(selected).mapToObj(i -> fields.get(i).column()).toList();
        filter = rule.conditions().stream()
                .map(condition -> condition.bind(this))
                .reduce(Predicate::and)
                .orElse(_image -> true);
    }

    TableName table() {
        return table;
    }

    List<LoggedColumn> columns() {
        return columns;
    }

    int loggedIndex(int selectedIndex) {
        return selected[selectedIndex];
    }

    Field field(int loggedIndex) {
        return fields.get(loggedIndex);
    }

    /** The position among the logged columns of one that a rule names. */
    int indexOf(String column) {
        int index = LoggedColumn.indexOf(fields.stream().map(Field::column).toList(), column);
        if (index < 0) {
            throw new UnreadableLog("it has no column " + column + ". Correct the rule");
        }
        return index;
    }

    /** Reads a row event from its column count on. Each image is filtered by itself. */
    List<RowChange> read(Bytes event, boolean hasBefore, boolean hasAfter) {
        if (event.packedInt() != fields.size()) {
            throw new UnreadableLog("its rows do not match its table map");
        }
        for (int images = hasBefore && hasAfter ? 2 : 1; images > 0; images--) {
            int present = event.skip(bitmapSize());
            for (int i = 0; i < fields.size(); i++) {
                if (!isSet(event, present, i)) {
                    throw new UnreadableLog("a row was logged without some of its columns. Set binlog_row_image=FULL, "
                            + "also in sessions that are open");
                }
            }
        }
        List<RowChange> changes = new ArrayList<>();
        while (event.remaining() > 0) {
            RowImage before = hasBefore ? image(event) : null;
            RowImage after = hasAfter ? image(event) : null;
            if (before != null || after != null) {
                changes.add(new RowChange(before, after));
            }
        }
        return changes;
    }

    private @Nullable RowImage image(Bytes event) {
        int nulls = event.skip(bitmapSize());
        int[] bounds = new int[2 * fields.size()];
        for (int i = 0; i < fields.size(); i++) {
            Storage storage = fields.get(i).storage();
            bounds[2 * i] = isSet(event, nulls, i)
                    ? -1
                    : event.skip(storage.prefix() == 0 ? storage.size() : (int) event.number(storage.prefix()));
            bounds[2 * i + 1] = event.position();
        }
        RowImage image = new RowImage(this, event.array(), bounds);
        return filter.test(image) ? image : null;
    }

    private int bitmapSize() {
        return (fields.size() + 7) / 8;
    }

    private static boolean isSet(Bytes event, int bitmap, int bit) {
        return (event.array()[bitmap + bit / 8] & (1 << bit % 8)) != 0;
    }
}
