package io.syncdiff.mysql.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.ServerFacts;
import java.time.YearMonth;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dates and times that a column holds exactly. */
final class TimeCapacity implements Capacity {
    private static final String DAY = "\\d{4}-(0\\d|1[0-2])-([0-2]\\d|3[01])";
    private static final CharMatcher NONZERO = CharMatcher.inRange('1', '9');

    private final ColumnType type;
    private final TypeFamily family;
    private final boolean maria;
    private final String lastInstant;
    /** How the column prints a value, where another side holds arbitrary text. */
    private final @Nullable Pattern shape;

    TimeCapacity(ColumnType type, ValueKind kind, ServerFacts facts) {
        this.type = type;
        this.family = type.family();
        this.maria = facts.product() == Product.MARIADB;
        this.lastInstant = maria && facts.atLeast(11, 5) ? "2106-02-07 06:28:15.999999" : "2038-01-19 03:14:07.999999";
        String minutes = ":[0-5]\\d:[0-5]\\d" + (type.scale() > 0 ? "\\.\\d{" + type.scale() + "}" : "");
        this.shape = kind != ValueKind.TEXT && kind != ValueKind.BINARY
                ? null
                : Pattern.compile(
                        switch (family) {
                            case DATE -> DAY;
                            case TIME -> "-?(\\d\\d|[1-7]\\d\\d|8[0-2]\\d|83[0-8])" + minutes;
                            default -> DAY + " ([01]\\d|2[0-3])" + minutes;
                        });
    }

    @Override
    public @Nullable Misfit misfit(byte[] cell) {
        String text = new String(cell, ISO_8859_1);
        if (shape != null && !shape.matcher(text).matches()) {
            return Misfit.TYPE;
        }
        int point = text.indexOf('.');
        int kept = family == TypeFamily.DATE ? 10 : point < 0 ? text.length() : point + 1 + type.scale();
        if (kept < text.length() && NONZERO.indexIn(text, kept) >= 0) {
            return Misfit.ROUNDED;
        }
        boolean outside =
                switch (family) {
                    case TIMESTAMP -> !isInstant(text) && NONZERO.matchesAnyOf(text);
                    case TIME -> !maria && text.contains("838:59:59.") && NONZERO.indexIn(text, point) >= 0;
                    default -> false;
                };
        return outside ? Misfit.RANGE : null;
    }

    private boolean isInstant(String text) {
        if (text.compareTo(maria ? "1970-01-01 00:00:00.000001" : "1970-01-01 00:00:01") < 0
                || text.compareTo(lastInstant) > 0) {
            return false;
        }
        int month = Integer.parseInt(text, 5, 7, 10);
        return month > 0
                && YearMonth.of(Integer.parseInt(text, 0, 4, 10), month).isValidDay(Integer.parseInt(text, 8, 10, 10));
    }
}
