package io.syncdiff.mysql;

import io.syncdiff.model.Identifier;
import java.math.BigInteger;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a small result, as text. Columns count from 0. */
public final class TextRow {
    private static final int LONG_DIGITS = 19;

    private final Map<String, Integer> labels;
    private final @Nullable String[] cells;

    TextRow(Map<String, Integer> labels, @Nullable String[] cells) {
        this.labels = labels;
        this.cells = cells;
    }

    /** A cell, with NULL as the empty string. */
    public String get(int column) {
        return Objects.toString(cells[column], "");
    }

    /** A cell by its label in any letter case, with NULL and a column that this server lacks as the empty string. */
    public String get(String label) {
        Integer column = labels.get(Identifier.fold(label));
        return column == null ? "" : get(column);
    }

    public @Nullable String nullable(int column) {
        return cells[column];
    }

    /** An integer cell, with NULL as 0 and anything past the range of a long as its end. */
    public long number(int column) {
        String text = cells[column];
        return text == null
                ? 0
                : text.length() < LONG_DIGITS
                        ? Long.parseLong(text)
                        : new BigInteger(text)
                                .min(BigInteger.valueOf(Long.MAX_VALUE))
                                .longValue();
    }

    /** Adds the cells from this one on, so that only the same cells give the same text. */
    void appendTo(StringBuilder text, int first) {
        for (int i = first; i < cells.length; i++) {
            String cell = cells[i];
            if (cell == null) {
                text.append('-');
            } else {
                text.append(cell.length()).append(':').append(cell);
            }
        }
    }
}
