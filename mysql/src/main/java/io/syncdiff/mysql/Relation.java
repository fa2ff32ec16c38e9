package io.syncdiff.mysql;

import static java.util.stream.Collectors.joining;

import io.syncdiff.model.KeyRange;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.Side;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table on one instance as it takes part in a comparison: the target, the source or a shard.
 *
 * @param origin its position in {@link RowLayout#origins()}; 0 is the target
 * @param fields one for each compared column
 * @param range the user's condition, or empty
 * @param key null if the table can only be scanned whole
 */
public record Relation(
        Instance instance,
        Table table,
        TableStats stats,
        RowLayout layout,
        int origin,
        List<Field> fields,
        String range,
        @Nullable ScanKey key,
        Encoding encoding) {

    public Relation {
        fields = List.copyOf(fields);
    }

    public Side side() {
        return origin == 0 ? Side.TARGET : Side.SOURCE;
    }

    /** The selected rows in one range. */
    public Slice slice(KeyRange range) {
        return slice(List.of(range));
    }

    /** The selected rows in any of these ranges. */
    public Slice slice(List<KeyRange> ranges) {
        return unfiltered(ranges).and(filter());
    }

    /** The rows in these ranges, whether the user's condition selects them or not. */
    Slice unfiltered(List<KeyRange> ranges) {
        if (key == null) {
            if (!ranges.equals(List.of(KeyRange.ALL))) {
                throw new IllegalArgumentException(table.name() + " has no key to cut on");
            }
            return new Slice(this, "TRUE", null);
        }
        String where = ranges.stream().map(key::within).collect(joining(" OR "));
        return new Slice(this, ranges.size() == 1 ? where : "(" + where + ")", key.index());
    }

    String filter() {
        return filter(range);
    }

    /** A user's condition, verbatim. The line break ends a comment that it may end with. */
    static String filter(String range) {
        return range.isEmpty() ? "TRUE" : "(" + range + "\n)";
    }

    @Override
    public String toString() {
        return layout.origins().get(origin).toString();
    }
}
