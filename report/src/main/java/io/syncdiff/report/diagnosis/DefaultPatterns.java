package io.syncdiff.report.diagnosis;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import io.syncdiff.model.Cause.Pattern;
import io.syncdiff.model.Column;
import io.syncdiff.model.ComparedColumn;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Recognises what a server stores in place of a NULL. */
final class DefaultPatterns {
    private static final Clue DECLARED = Clue.certain(Pattern.NULL_TO_DEFAULT, "the column's default");
    private static final Clue ZERO = Clue.certain(Pattern.NULL_TO_DEFAULT, "zero");
    private static final Clue EMPTY = Clue.certain(Pattern.NULL_TO_DEFAULT, "the empty string");
    private static final Clue SPELT_OUT = Clue.certain(Pattern.NULL_TO_DEFAULT, "a word for NULL, stored as text");
    private static final CharMatcher ZEROS = CharMatcher.anyOf("0-:. ");

    private DefaultPatterns() {}

    static @Nullable Clue explain(ComparedColumn column, byte[] target) {
        String value = column.show(target);
        if (isDefault(column, column.target(), value) || isDefault(column, column.source(), value)) {
            return DECLARED;
        }
        return switch (column.kind()) {
            case INTEGER, DECIMAL, FLOATING, DATE, DATETIME, TIME -> ZEROS.matchesAllOf(value) ? ZERO : null;
            case TEXT, JSON, BINARY -> {
                if (target.length == 0) {
                    yield EMPTY;
                }
                yield value.equalsIgnoreCase("null") || value.equals("\\N") ? SPELT_OUT : null;
            }
        };
    }

    private static boolean isDefault(ComparedColumn compared, Column column, String value) {
        Column.Default declared = column.defaultValue();
        if (declared == null || declared.expression()) {
            return false;
        }
        return switch (compared.kind()) {
            case INTEGER, DECIMAL ->
                Doubles.tryParse(declared.text()) != null
                        && new BigDecimal(declared.text()).compareTo(new BigDecimal(value)) == 0;
            case FLOATING -> {
                Double number = Doubles.tryParse(declared.text());
                double stored = Double.parseDouble(value);
                yield number != null && (stored == number || stored == (double) number.floatValue());
            }
            default -> declared.text().equals(value);
        };
    }
}
