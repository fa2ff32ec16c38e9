package io.syncdiff.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column's type.
 *
 * @param name the lower-case type name, such as {@code varchar}
 * @param declaration the type as its server spells it, such as {@code int(10) unsigned}
 * @param length the first number in parentheses (characters, bytes, bits, digits or display width), or 0
 * @param scale digits after the point of a DECIMAL, FLOAT(M,D) or time type, or 0
 * @param members the labels of an ENUM or SET
 * @param charset the character set of a text type, with {@code utf8} spelt {@code utf8mb3}
 */
public record ColumnType(
        String name,
        String declaration,
        int length,
        int scale,
        boolean unsigned,
        boolean zerofill,
        List<String> members,
        @Nullable String charset,
        @Nullable String collation)
        implements Serializable {
    private static final Pattern SHAPE = Pattern.compile("(\\w+)(?:\\s*\\((\\d+)(?:,\\s*(\\d+))?\\))?");

    public ColumnType {
        members = List.copyOf(members);
    }

    /** Reads a type in the form of {@code information_schema.COLUMNS.COLUMN_TYPE}. */
    public static ColumnType parse(String declaration, @Nullable String charset, @Nullable String collation) {
        Matcher shape = SHAPE.matcher(declaration);
        if (!shape.lookingAt()) {
            throw new IllegalArgumentException("not a column type: " + declaration);
        }
        String name = shape.group(1).toLowerCase(Locale.ROOT);
        int first = shape.group(2) == null ? 0 : Integer.parseInt(shape.group(2));
        int second = shape.group(3) == null ? 0 : Integer.parseInt(shape.group(3));
        boolean labelled = name.equals("enum") || name.equals("set");
        boolean timed = name.equals("datetime") || name.equals("timestamp") || name.equals("time");
        String options = labelled ? "" : declaration.toLowerCase(Locale.ROOT);
        return new ColumnType(
                name,
                declaration,
                timed ? 0 : first,
                timed ? first : second,
                options.contains("unsigned"),
                options.contains("zerofill"),
                labelled ? labels(declaration) : List.of(),
                modern(charset),
                modern(collation));
    }

    /** The kind of value that the type holds. */
    public TypeFamily family() {
        return TypeFamily.of(name);
    }

    /**
     * This type in the other's character set and collation, if both are types of text.
     *
     * @hidden
     */
    public ColumnType collatedAs(ColumnType other) {
        return charset == null || other.charset == null ? this : parse(declaration, other.charset, other.collation);
    }

    /**
     * Whether this is one of the TEXT or BLOB types, whose limit counts bytes.
     *
     * @hidden
     */
    public boolean isLob() {
        return name.endsWith("text") || name.endsWith("blob");
    }

    /**
     * The most bytes that one value can take, in any character set or as text.
     *
     * @hidden
     */
    public long maxBytes() {
        return switch (name) {
            case "tinytext", "tinyblob" -> 255;
            case "text", "blob" -> 65_535;
            case "mediumtext", "mediumblob" -> 16_777_215;
            case "char", "varchar" -> 4L * length;
            case "vector" -> 16L * Math.max(length, 2048);
            case "binary", "varbinary" -> length;
            case "enum", "set" ->
                members.stream().mapToLong(label -> 4L * label.length() + 4).sum();
            default ->
                switch (family()) {
                    case TEXT, BINARY, JSON, GEOMETRY -> 4_294_967_295L;
                    default -> Math.max(80, length + 3);
                };
        };
    }

    /**
     * The greatest value of an integer type, DECIMAL, BIT or YEAR.
     *
     * @hidden
     */
    public BigDecimal greatest() {
        int sign = unsigned ? 0 : 1;
        return switch (name) {
            case "decimal", "numeric" ->
                new BigDecimal(BigInteger.TEN.pow(length).subtract(BigInteger.ONE), scale);
            case "year" -> BigDecimal.valueOf(2155);
            case "bit" -> ones(length);
            case "tinyint" -> ones(8 - sign);
            case "smallint" -> ones(16 - sign);
            case "mediumint" -> ones(24 - sign);
            case "bigint" -> ones(64 - sign);
            default -> ones(32 - sign);
        };
    }

    /**
     * The least value of an integer type, DECIMAL, BIT or YEAR.
     *
     * @hidden
     */
    public BigDecimal least() {
        if (unsigned || family() == TypeFamily.BIT || family() == TypeFamily.YEAR) {
            return BigDecimal.ZERO;
        }
        return family() == TypeFamily.DECIMAL
                ? greatest().negate()
                : greatest().add(BigDecimal.ONE).negate();
    }

    private static BigDecimal ones(int bits) {
        return new BigDecimal(BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    private static @Nullable String modern(@Nullable String name) {
        return name != null && (name.equals("utf8") || name.startsWith("utf8_")) ? "utf8mb3" + name.substring(4) : name;
    }

    private static List<String> labels(String declaration) {
        List<String> labels = new ArrayList<>();
        int at = declaration.indexOf('\'');
        while (at >= 0) {
            StringBuilder label = new StringBuilder();
            for (at++; declaration.charAt(at) != '\'' || declaration.startsWith("''", at); at++) {
                char c = declaration.charAt(at);
                if (c == '\'' || c == '\\') {
                    int escape = "0nr".indexOf(declaration.charAt(++at));
                    c = escape < 0 ? declaration.charAt(at) : "\0\n\r".charAt(escape);
                }
                label.append(c);
            }
            labels.add(label.toString());
            at = declaration.indexOf('\'', at + 1);
        }
        return labels;
    }
}
