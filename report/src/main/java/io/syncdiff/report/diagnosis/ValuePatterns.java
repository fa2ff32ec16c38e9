package io.syncdiff.report.diagnosis;

import com.google.common.hash.Hashing;
import io.syncdiff.model.Cause.Pattern;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the pattern, if there is one, that turns a source value into the target's. */
final class ValuePatterns {
    private static final Clue TO_NULL = Clue.ifRepeated(Pattern.VALUE_TO_NULL, "");
    private static final int LONGEST_CHARACTER = 4;

    private ValuePatterns() {}

    static @Nullable Clue explain(Row sourceRow, Row targetRow, int index) {
        if (sourceRow.state(index) != Row.State.PLAIN) {
            return null;
        }
        ComparedColumn column = sourceRow.layout().columns().get(index);
        byte[] source = sourceRow.cell(index);
        byte[] target = targetRow.cell(index);
        if (target == null) {
            return TO_NULL;
        }
        if (targetRow.state(index) == Row.State.HASHED) {
            return source != null && targetRow.value(index) instanceof Row.LargeValue large
                    ? cutAtCapacity(column.target().type(), source, large.sha256())
                    : null;
        }
        if (source == null) {
            return DefaultPatterns.explain(column, target);
        }
        return switch (column.kind()) {
            case TEXT -> TextPatterns.explain(column, source, target);
            case INTEGER, DECIMAL, FLOATING -> NumberPatterns.explain(column, source, target);
            case DATE, DATETIME, TIME -> TimePatterns.explain(column, source, target);
            case JSON -> TextPatterns.damagedCharacters(column.show(source), column.show(target));
            case BINARY -> cutBytes(column.target().type(), source, target);
        };
    }

    private static @Nullable Clue cutBytes(ColumnType type, byte[] source, byte[] target) {
        if (target.length == 0 || Arrays.mismatch(source, target) != target.length) {
            return null;
        }
        return TextPatterns.cutAt(target.length, "bytes", target.length == type.maxBytes());
    }

    /** A value that is known by its hash can still be tested against the one cut that its type forces. */
    private static @Nullable Clue cutAtCapacity(ColumnType type, byte[] source, String sha256) {
        if (source.length <= type.maxBytes()) {
            return null;
        }
        int capacity = (int) type.maxBytes();
        for (int length = capacity; length > Math.max(0, capacity - LONGEST_CHARACTER); length--) {
            if (Hashing.sha256().hashBytes(source, 0, length).toString().equals(sha256)) {
                return TextPatterns.cutAt(capacity, "bytes", true);
            }
        }
        return null;
    }
}
