package io.syncdiff.model;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something about structure that a person should know before a cut-over.
 *
 * @param object the table, view, trigger, routine or event, by its name on the target
 * @param subject the column, index or constraint within it, or empty
 * @param remedy the DDL that would mend it, or the GRANT that would let it be checked; never run by syncdiff
 * @param accepted whether the user has accepted it, so that it does not affect the verdict
 */
public record Finding(
        Kind kind,
        Grade grade,
        TableName object,
        String subject,
        String message,
        @Nullable String remedy,
        boolean accepted)
        implements Serializable {

    /** Whether this finding makes the verdict "different". */
    public boolean isDifference() {
        return grade == Grade.DIFFERENCE && !accepted;
    }

    /** How much a finding matters. */
    public enum Grade {
        /** The verdict is "different". */
        DIFFERENCE,
        /** Reported; the verdict stands. */
        NOTICE,
        /** The account cannot see it. */
        UNCHECKED
    }

    /** What a finding is about. */
    public enum Kind {
        MISSING_TABLE,
        EXTRA_TABLE,
        MISSING_COLUMN,
        EXTRA_COLUMN;

        /** The name in reports and configuration files, such as {@code missing-table}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
