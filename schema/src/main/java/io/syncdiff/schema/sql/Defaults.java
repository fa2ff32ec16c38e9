package io.syncdiff.schema.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.TypeFamily;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells whether two columns give the same default, though their types may differ in size. */
public final class Defaults {
    private static final Pattern NOW = Pattern.compile("now\\(\\)(\\[\\d])?");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
    private static final Pattern BYTES = Pattern.compile("0x\\p{XDigit}+|b'[01]+'");

    private Defaults() {}

    /** Text that is equal for equal defaults; empty for none or NULL. */
    public static String meaning(Column column) {
        Column.Default value = column.defaultValue();
        if (value == null) {
            return "";
        }
        if (!value.expression()) {
            return "=" + literal(value, column.type());
        }
        if (isNow(value, column.type())) {
            return "now";
        }
        // What MySQL shows as an expression, MariaDB shows as the literal that it is.
        String meaning = Meaning.ofExpression(value.text());
        List<Token> tokens = Lexer.tokens(meaning);
        return tokens.size() == 1 && !tokens.get(0).isName()
                ? "=" + literal(new Column.Default(tokens.get(0).text(), false), column.type())
                : meaning;
    }

    /** Whether this is {@code CURRENT_TIMESTAMP}, whose precision follows from the type. */
    static boolean isNow(Column.Default value, ColumnType type) {
        return (type.family() == TypeFamily.DATETIME || type.family() == TypeFamily.TIMESTAMP)
                && NOW.matcher(Meaning.ofExpression(value.text())).matches();
    }

    /** Whether the text is a hexadecimal or bit literal rather than the value itself. */
    static boolean isBytes(Column.Default value, ColumnType type) {
        return (type.family() == TypeFamily.BINARY || type.family() == TypeFamily.BIT)
                && BYTES.matcher(value.text()).matches();
    }

    private static String literal(Column.Default value, ColumnType type) {
        String text = value.text();
        return switch (type.family()) {
            case INTEGER, DECIMAL, FLOATING, YEAR ->
                NUMBER.matcher(text).matches()
                        ? new BigDecimal(text).stripTrailingZeros().toString()
                        : text;
            case BIT ->
                isBytes(value, type)
                        ? new BigInteger(text.substring(2).replace("'", ""), text.startsWith("b") ? 2 : 16).toString()
                        : text;
            case DATE, DATETIME, TIMESTAMP, TIME ->
                text.replaceFirst("\\.0*$|(\\.\\d*[1-9])0+$", "$1").replaceFirst(" 00:00:00$", "");
            case BINARY -> {
                String hex = isBytes(value, type)
                        ? text.substring(2).toLowerCase(Locale.ROOT)
                        : HexFormat.of().formatHex(text.getBytes(UTF_8));
                yield type.name().equals("binary") ? hex.replaceFirst("(00)+$", "") : hex;
            }
            default -> text;
        };
    }
}
