package io.syncdiff.live;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import io.syncdiff.live.stream.LoggedColumn;
import io.syncdiff.live.stream.RowImage;
import io.syncdiff.model.Charsets;
import io.syncdiff.model.Key;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.Field;
import io.syncdiff.mysql.ValueForm;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a row's identity from its logged image, in the very bytes that the engine reads. A key that named no row would
 * pass for equal, so wherever the bytes are in doubt there is no key, and the table is scanned instead.
 */
final class KeyReader {
    /** Those that Java and the servers map to Unicode alike. */
    private static final Set<String> FAITHFUL = Set.of("utf8mb4", "utf8mb3", "latin1", "ucs2", "utf16", "utf32");
    /** What every character set maps alike. */
    private static final CharMatcher PLAIN = CharMatcher.inRange(' ', '?')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('a', 'z'))
            .or(CharMatcher.is('_'));

    private final List<Field> parts;

    /** With no parts, the table has no identity. */
    KeyReader(List<Field> parts) {
        this.parts = parts;
    }

    @Nullable
    Key read(RowImage image) {
        byte[][] cells = new byte[parts.size()][];
        for (int i = 0; i < cells.length; i++) {
            byte[] cell = cell(parts.get(i), image);
            if (cell == null) {
                return null;
            }
            cells[i] = cell;
        }
        return cells.length == 0 ? null : new Key(cells);
    }

    private static byte @Nullable [] cell(Field field, RowImage image) {
        if (!(field instanceof Field.Stored stored)) {
            return field instanceof Field.Constant constant ? constant.cell() : null;
        }
        int index =
                LoggedColumn.indexOf(image.columns(), stored.codec().column().name());
        Object value = index < 0 ? null : image.value(index);
        if (value == null
                || image.columns().get(index).family()
                        != stored.codec().column().type().family()) {
            return null;
        }
        LoggedColumn column = image.columns().get(index);
        ValueForm form = stored.codec().form();
        return switch (form.kind()) {
            case INTEGER, DATE -> value.toString().getBytes(US_ASCII);
            case DECIMAL -> {
                BigDecimal number = new BigDecimal(value.toString());
                yield number.scale() > form.scale()
                        ? null
                        : number.setScale(form.scale()).toPlainString().getBytes(US_ASCII);
            }
            case DATETIME, TIME -> time(value + (column.family() == TypeFamily.DATE ? " 00:00:00" : ""), form.scale());
            // Whether -0 is 0 depends on the products.
            case FLOATING -> {
                long bits = Double.doubleToRawLongBits((Double) value);
                yield bits == Long.MIN_VALUE ? null : Longs.toByteArray(bits);
            }
            case TEXT ->
                column.family() == TypeFamily.TEXT && sharesBytes(column.charset(), form.charset())
                        ? image.bytes(index)
                        : text(value, column, form.charset());
            case BINARY ->
                switch (column.family()) {
                    case BINARY -> (byte[]) value;
                    case TEXT -> image.bytes(index);
                    default -> null;
                };
            case JSON -> null;
        };
    }

    private static byte[] time(String text, int scale) {
        String pointed = scale == 0 || text.contains(".") ? text : text + ".";
        return Strings.padEnd(pointed, pointed.indexOf('.') + 1 + scale, '0').getBytes(US_ASCII);
    }

    private static boolean sharesBytes(@Nullable String logged, String compared) {
        return compared.equals(logged) || (compared.equals("utf8mb4") && "utf8mb3".equals(logged));
    }

    private static byte @Nullable [] text(Object value, LoggedColumn column, String charset) {
        if (column.family() == TypeFamily.INTEGER) {
            return value.toString().getBytes(UTF_8);
        }
        if (!(value instanceof String text) || text.contains("\uFFFD")) {
            return null;
        }
        // The catalog shows a question mark for an emoji in a label, and an empty label is also the error value.
        if (!column.members().isEmpty()
                && (text.contains("?") || column.members().contains(""))) {
            return null;
        }
        boolean faithful = column.charset() == null || FAITHFUL.contains(column.charset()) || PLAIN.matchesAllOf(text);
        boolean writable = charset.equals("utf8mb4") || (charset.equals("latin1") && PLAIN.matchesAllOf(text));
        return faithful && writable ? text.getBytes(Charsets.of(charset)) : null;
    }
}
