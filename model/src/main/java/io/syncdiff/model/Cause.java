package io.syncdiff.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that explains some of a table's differences exactly.
 *
 * @param column the column that it is about; empty if it is about whole rows
 * @param detail what sets this case of the pattern apart, such as the size of a shift; it holds no row value
 * @param example null where row values are redacted
 */
public record Cause(
        Pattern pattern,
        String column,
        String detail,
        long rows,
        @Nullable Example example) {

    /** The pattern and its detail in words. */
    public String description() {
        return detail.isEmpty() ? pattern.title() : pattern.title() + ": " + detail;
    }

    /**
     * A row that shows the cause, with long values cut. It is row data.
     *
     * @param key the row's key, or the first and last key of a run of rows
     * @param source the column's value; null for NULL and where the cause has no column
     */
    public record Example(
            String key, @Nullable String source, @Nullable String target) {
        /** Holds no value, so that rows stay out of logs. */
        @Override
        public String toString() {
            return "Example";
        }
    }

    /** The accidents that syncdiff can name. */
    public enum Pattern {
        TIME_SHIFT("Constant time shift"),
        WRONG_CHARSET("Text decoded in the wrong charset"),
        REPLACED_CHARACTERS("Characters replaced by ?"),
        TRUNCATION("Truncation"),
        LOST_PRECISION("Lost precision"),
        CLAMPED("Numbers clamped to a type's range"),
        TRAILING_SPACES("Trailing spaces"),
        LETTER_CASE("Letter case changed"),
        LINE_ENDINGS("Line endings changed"),
        NULL_TO_DEFAULT("NULL turned into a default"),
        VALUE_TO_NULL("Values turned into NULL"),
        MISSING_RUN("Contiguous run of missing keys"),
        MISSING_TAIL("Missing tail"),
        EMPTY_TARGET("Empty target table"),
        SHARD_CONFLICT("Keys held by several shards");

        private final String title;

        Pattern(String title) {
            this.title = title;
        }

        /** The name for people. */
        public String title() {
            return title;
        }

        /** The name in {@code report.json}, such as {@code time-shift}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
