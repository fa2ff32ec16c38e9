package io.syncdiff.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Row;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.ValueForm.Quirk;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One column of one table, in the form that all sides share: the SQL that reads it, and the SQL that names a value. */
public final class ColumnCodec {
    /** Starts a text that has no faithful form. No UTF-8 text holds this byte. */
    private static final byte UNFAITHFUL = (byte) 0xFF;

    private static final Set<String> UNICODE_SAFE = Set.of("latin1", "ucs2", "utf16", "utf16le", "utf32");
    private static final Set<TypeFamily> BYTES =
            Set.of(TypeFamily.BINARY, TypeFamily.BIT, TypeFamily.GEOMETRY, TypeFamily.VECTOR, TypeFamily.OTHER);
    private static final int POINT_X = 9;

    private final Column column;
    private final TypeFamily family;
    private final ValueForm form;
    private final String name;
    private final boolean tidb;
    private final boolean zoned;
    private final String value;

    /** The codec of a column of a table on that instance. */
    public ColumnCodec(Column column, ValueForm form, Instance instance) {
        this.column = column;
        this.family = column.type().family();
        this.form = form;
        this.name = Identifier.quote(column.name());
        this.tidb = instance.product() == Product.TIDB;
        this.zoned = instance.isZoned() && family == TypeFamily.TIMESTAMP;
        this.value = expression();
    }

    public Column column() {
        return column;
    }

    public ValueForm form() {
        return form;
    }

    /** The quoted column name. */
    public String name() {
        return name;
    }

    /**
     * Whether the cell stands for a value that cannot be written as a literal: text with bytes that have no Unicode
     * character, or the error value of an ENUM that also has an empty label.
     */
    public boolean isUnfaithful(byte[] cell) {
        return form.kind() == ValueKind.TEXT
                && form.charset().equals("utf8mb4")
                && cell.length > 0
                && cell[0] == UNFAITHFUL;
    }

    /**
     * A cell as a literal to assign to this column or to compare with it, in a UTC session. Whether the column can hold
     * it is the caller's concern.
     */
    public String literal(byte @Nullable [] cell) {
        if (cell == null) {
            return "NULL";
        }
        return switch (form.kind()) {
            case INTEGER, DECIMAL -> new String(cell, US_ASCII);
            case FLOATING -> Literals.floating(ValueKind.floating(cell));
            case DATE, DATETIME, TIME, JSON -> Literals.text(cell, form.charset());
            case TEXT ->
                isUnfaithful(cell)
                        ? Literals.bytes(Arrays.copyOfRange(cell, 1, cell.length))
                        : Literals.text(cell, form.charset());
            // Beside a number, a bare hex literal is a number too.
            case BINARY -> (BYTES.contains(column.type().family()) ? "" : "_binary ") + Literals.bytes(cell);
        };
    }

    /** A condition that holds only where the column has exactly the bytes of this cell. It uses no index. */
    public String matches(byte @Nullable [] cell, Row.State state) {
        if (cell == null) {
            // IS NULL would match a zero date, and a VECTOR is refused as an operand of <=>.
            return name + (family == TypeFamily.VECTOR ? " IS NULL" : " <=> NULL");
        }
        if (state == Row.State.HASHED) {
            return sha256() + " <=> " + Literals.text(cell, "utf8mb4");
        }
        return switch (form.kind()) {
            case INTEGER -> value + " <=> " + literal(cell);
            case FLOATING ->
                tidb
                        ? value + " <=> " + literal(cell)
                        : "CAST(" + value + " AS BINARY) <=> CAST(POINT(" + literal(cell) + ", 0) AS BINARY)";
            default -> asBytes(value) + " <=> " + Literals.text(cell, "binary");
        };
    }

    /** A condition that can use an index, and holds wherever the server takes the column to equal this cell. */
    public String seek(byte @Nullable [] cell) {
        return cell == null || !isSeekable() ? matches(cell, Row.State.PLAIN) : name + " = " + operand(cell);
    }

    /** Whether a cell can be compared with the column itself, and not only with its form. */
    public boolean isSeekable() {
        return !zoned && family != TypeFamily.JSON && family != TypeFamily.GEOMETRY && family != TypeFamily.VECTOR;
    }

    /** A cell as the other operand of a comparison, in the column's own character set and collation. */
    public String operand(byte[] cell) {
        String charset = column.type().charset();
        String literal = literal(cell);
        if (charset == null
                || tidb
                || literal.startsWith("'")
                || (charset.equals(form.charset()) && !isUnfaithful(cell))) {
            return literal;
        }
        return Literals.collated(literal, column.type());
    }

    /** The expression whose bytes are the cell, once {@link #cell} has had them. */
    public String value() {
        return value;
    }

    /** As {@link #value()}, for a {@code UNION}, in which MySQL and MariaDB cut some computed values short. */
    public String valueInUnion() {
        return tidb || value.equals(name) || form.kind() == ValueKind.FLOATING
                ? value
                : Tokens.declared(value, mostBytes());
    }

    /** The expression for the hash that a {@link Row.State#HASHED} cell holds. */
    public String sha256() {
        return "SHA2(" + value + ", 256)";
    }

    /** The expression for digests, where every side must give the same bytes by itself. */
    String digestValue() {
        return form.kind() == ValueKind.FLOATING && form.has(Quirk.NO_POINT) ? floatingText() : value;
    }

    /** No less than {@link #value()} has, with its padding or mark. A byte of a TEXT can grow to four in UTF-8. */
    long mostBytes() {
        return column.type().maxBytes() * (column.type().isLob() ? 4 : 1) + form.scale() + 1;
    }

    /** Whether {@link #value()} keeps its bytes as one arm of an {@code IF} whose other arm is a binary string. */
    boolean mixesWithBytes() {
        return !tidb && (family == TypeFamily.TEXT || family == TypeFamily.BINARY);
    }

    /** SQL for all the bytes of a value. TiDB's CAST keeps only as many as the column may have characters. */
    String asBytes(String sql) {
        return tidb ? "BINARY (" + sql + ")" : "CAST(" + sql + " AS BINARY)";
    }

    /** SQL for how many bytes a value has. TiKV lacks OCTET_LENGTH; MariaDB's LENGTH may count characters. */
    String length(String sql) {
        return (tidb ? "LENGTH(" : "OCTET_LENGTH(") + sql + ")";
    }

    /** The cell for what the server sent for {@link #value()}. */
    public byte[] cell(byte[] sent) {
        if (form.kind() != ValueKind.FLOATING) {
            return sent;
        }
        return Longs.toByteArray(
                tidb
                        ? Double.doubleToRawLongBits(Double.parseDouble(new String(sent, US_ASCII)) + 0.0)
                        : ByteBuffer.wrap(sent).order(ByteOrder.LITTLE_ENDIAN).getLong(POINT_X));
    }

    private String expression() {
        return switch (form.kind()) {
            case INTEGER, DATE -> plain();
            case DECIMAL, TIME -> padded("");
            case DATETIME -> padded(family == TypeFamily.DATE ? " 00:00:00" : "");
            // The text of a double differs between versions and can lose digits. Adding 0 turns -0 into 0.
            case FLOATING ->
                tidb ? name + " + 0e0" : "POINT(" + name + (form.has(Quirk.NO_NEGATIVE_ZERO) ? " + 0e0" : "") + ", 0)";
            case BINARY ->
                family == TypeFamily.VECTOR || family == TypeFamily.OTHER ? "CAST(" + name + " AS BINARY)" : plain();
            case TEXT, JSON -> column.type().charset() == null ? asText() : characters();
        };
    }

    /** The column without what its type adds for display. */
    private String plain() {
        if (zoned) {
            String zero = "0000-00-00 00:00:00"
                    + (column.type().scale() > 0
                            ? "." + "0".repeat(column.type().scale())
                            : "");
            return "IF(UNIX_TIMESTAMP(" + name + ") = 0, '" + zero
                    + "', CAST(CAST('1970-01-01' AS DATETIME) + INTERVAL UNIX_TIMESTAMP(" + name
                    + ") SECOND AS DATETIME(" + column.type().scale() + ")))";
        }
        if (family == TypeFamily.FLOATING) {
            return floatingText();
        }
        boolean bits = family == TypeFamily.BIT;
        return column.type().zerofill() || family == TypeFamily.YEAR || (bits && form.kind() != ValueKind.BINARY)
                ? name + " + 0"
                : name;
    }

    /** A FLOAT column prints six digits; as a double it prints enough to tell any two apart. */
    private String floatingText() {
        return "CONCAT(" + name + (column.type().name().equals("float") ? " + 0e0)" : ")");
    }

    private String padded(String suffix) {
        int own = column.type().scale();
        String tail = suffix + (own == 0 && form.scale() > 0 ? "." : "") + "0".repeat(form.scale() - own);
        return tail.isEmpty() ? plain() : "CONCAT(" + plain() + ", '" + tail + "')";
    }

    private String asText() {
        return family == TypeFamily.JSON ? name : "CONVERT(" + plain() + " USING utf8mb4)";
    }

    private String characters() {
        String charset = requireNonNull(column.type().charset());
        String text = name;
        boolean same =
                charset.equals(form.charset()) || charset.equals("utf8mb3") || (tidb && !charset.startsWith("gb"));
        if (!same) {
            text = "CONVERT(" + name + " USING utf8mb4)";
        }
        String mark = "CONCAT(CAST(x'ff' AS BINARY), ";
        String marked = mark + name + ")";
        if (!same && !UNICODE_SAFE.contains(charset)) {
            // A byte with no character converts to '?', and must not pass for a real question mark.
            String sameMarks =
                    "CHAR_LENGTH(REPLACE(" + text + ", '?', '')) = CHAR_LENGTH(REPLACE(" + name + ", '?', ''))";
            // Past max_allowed_packet, REPLACE and CONCAT give NULL. CONVERT and SHA2 go on working.
            String returns = "SHA2(CONVERT(" + text + " USING " + charset + "), 256) = SHA2(" + name + ", 256)";
            text = "IF(IFNULL(" + sameMarks + ", " + returns + "), " + text + ", IFNULL(" + marked + ", " + mark
                    + "SHA2(" + name + ", 256))))";
        }
        if (family == TypeFamily.ENUM
                && column.type().members().contains("")
                && form.charset().equals("utf8mb4")) {
            return "IF(" + name + " + 0 = 0, " + marked + ", " + text + ")";
        }
        return text;
    }
}
