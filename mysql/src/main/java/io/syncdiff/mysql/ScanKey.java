package io.syncdiff.mysql;

import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Index;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one table's ranges are cut on.
 *
 * @param index the index that starts with them and that scans are told to use; null to leave it to the server
 */
public record ScanKey(List<KeyColumn> columns, @Nullable Index index) {

    public ScanKey {
        columns = List.copyOf(columns);
    }

    /** Whether the index gives rows in the key's order, so that finding the next bound needs no sort. */
    public boolean isWalkable() {
        return index != null
                && index.parts().subList(0, columns.size()).stream()
                        .allMatch(part -> part.prefix() == 0 && part.descending() == isDescending());
    }

    /** Whether a scan gives rows in falling order of the first column. */
    public boolean isDescending() {
        return index != null && index.parts().get(0).descending();
    }

    /** Whether a bound from elsewhere, such as a file that people can edit, has a form that is safe to put in SQL. */
    public boolean accepts(Key bound) {
        return bound.size() > 0
                && bound.size() <= columns.size()
                && IntStream.range(0, bound.size()).allMatch(i -> columns.get(i).accepts(bound.cell(i)));
    }

    /** A bound for people to read. */
    public String show(Key bound) {
        return IntStream.range(0, bound.size())
                .mapToObj(i -> columns.get(i).show(bound.cell(i)))
                .collect(joining(", "));
    }

    /** The condition for a range. A bound's two conditions are exact opposites, so ranges that meet cover every row once. */
    String within(KeyRange range) {
        Key low = range.low();
        Key high = range.high();
        return (low == null ? "TRUE" : compare(low, 0, true)) + (high == null ? "" : " AND " + compare(high, 0, false));
    }

    /** Spelt out, because the servers use no index for a comparison of row values. */
    private String compare(Key bound, int part, boolean after) {
        KeyColumn column = columns.get(part);
        byte[] cell = bound.cell(part);
        boolean last = part == bound.size() - 1;
        String decided = after ? column.after(cell) : column.before(cell, last);
        return last
                ? decided
                : "(" + decided + " OR " + column.equalTo(cell) + " AND " + compare(bound, part + 1, after) + ")";
    }
}
