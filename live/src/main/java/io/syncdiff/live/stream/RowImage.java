package io.syncdiff.live.stream;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The selected columns of one row. Values are decoded when they are asked for:
 *
 * <ul>
 *   <li>integers, BIT and YEAR as {@code Long}, or {@code BigInteger} past its range;
 *   <li>DECIMAL as {@code BigDecimal}, FLOAT and DOUBLE as {@code Double};
 *   <li>dates and times as {@code String} in the form that {@code SELECT} gives, TIMESTAMP in UTC;
 *   <li>text, ENUM, SET, JSON and MariaDB's UUID as {@code String}, its INET4 and INET6 as {@code InetAddress};
 *   <li>binary strings, geometry and vectors as {@code byte[]}.
 * </ul>
 */
public final class RowImage {
    private final Layout layout;
    private final byte[] event;
    /** For each logged column, where its value starts (-1 for NULL) and ends. */
    private final int[] bounds;

    RowImage(Layout layout, byte[] event, int[] bounds) {
        this.layout = layout;
        this.event = event;
        this.bounds = bounds;
    }

    /** The same list for all rows that follow one table definition. */
    public List<LoggedColumn> columns() {
        return layout.columns();
    }

    /** The value of the column at a position in {@link #columns()}; null for NULL. */
    public @Nullable Object value(int column) {
        return logged(layout.loggedIndex(column));
    }

    /**
     * The value of the column with that name in any letter case; null for NULL.
     *
     * @throws IllegalArgumentException if the image has no such column
     */
    public @Nullable Object value(String column) {
        int index = LoggedColumn.indexOf(columns(), column);
        if (index < 0) {
            throw new IllegalArgumentException(layout.table() + " has no selected column " + column);
        }
        return value(index);
    }

    /** A value as the log holds it, which for text is its exact bytes in the column's character set; null for NULL. */
    public byte @Nullable [] bytes(int column) {
        int at = 2 * layout.loggedIndex(column);
        return bounds[at] < 0 ? null : Arrays.copyOfRange(event, bounds[at], bounds[at + 1]);
    }

    /** All values by column name. */
    public Map<String, @Nullable Object> values() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < columns().size(); i++) {
            values.put(columns().get(i).name(), value(i));
        }
        return Collections.unmodifiableMap(values);
    }

    /** The value of any of the table's columns, selected or not. */
    @Nullable
    Object logged(int index) {
        int start = bounds[2 * index];
        return start < 0 ? null : layout.field(index).decode(event, start, bounds[2 * index + 1]);
    }

    /** Holds no value, so that rows stay out of logs. */
    @Override
    public String toString() {
        return "Row of " + layout.table();
    }
}
