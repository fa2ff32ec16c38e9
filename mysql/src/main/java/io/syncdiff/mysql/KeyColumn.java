package io.syncdiff.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Table;
import io.syncdiff.model.TypeFamily;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column that ranges are cut on: how a bound is read from the server, and how it goes back. */
public final class KeyColumn {
    private static final int MOST_LABELS = 256;
    private static final Pattern ONE_WEIGHT_EACH = Pattern.compile(".*_bin|.*_general_ci|latin1_swedish_ci");
    /** Sorting looks at only so much of a value, so a bound that comes from a sort is no longer than this. */
    private static final int SORTED_CHARACTERS = 200;

    private final ColumnCodec codec;
    private final Instance instance;
    private final String name;

    public KeyColumn(Column column, Instance instance) {
        this.codec = new ColumnCodec(column, ValueForm.of(List.of(column), Set.of(instance.product())), instance);
        this.instance = instance;
        this.name = codec.name();
    }

    public Column column() {
        return codec.column();
    }

    /** Whether comparing this column with a bound agrees with the order of the table's indexes on it. */
    public boolean isOrderable(Table table) {
        // Where a collation takes one character for two, as 'ß' for 'ss', a range scan of a prefix index skips rows.
        boolean skips = type().collation() != null
                && !ONE_WEIGHT_EACH.matcher(type().collation()).matches()
                && table.indexes().stream()
                        .flatMap(index -> index.parts().stream())
                        .anyMatch(part -> part.prefix() > 0 && column().name().equalsIgnoreCase(part.column()));
        return !skips
                && codec.isSeekable()
                && switch (type().family()) {
                    case SET -> false;
                    case ENUM -> type().members().size() <= MOST_LABELS;
                    // MariaDB's index pads a CHAR with spaces, which a NO PAD comparison of the value does not see.
                    case TEXT ->
                        !(type().name().equals("char")
                                && String.valueOf(type().collation()).contains("nopad"));
                    default -> true;
                };
    }

    /** Whether both servers put every value of this column in the same place. */
    public boolean sortsLike(KeyColumn other) {
        ColumnType mine = type();
        ColumnType theirs = other.type();
        return mine.family() == theirs.family()
                && switch (mine.family()) {
                    case INTEGER, BIT, YEAR, DATE -> true;
                    case TEXT, ENUM, SET ->
                        Objects.equals(mine.collation(), theirs.collation())
                                && mine.name().equals("char") == theirs.name().equals("char")
                                && mine.members().equals(theirs.members())
                                && codec.form()
                                        .charset()
                                        .equals(other.codec.form().charset())
                                && instance.facts().collates()
                                        == other.instance.facts().collates();
                    case BINARY ->
                        !(mine.name().equals("binary") || theirs.name().equals("binary"))
                                || mine.declaration().equals(theirs.declaration());
                    case DECIMAL, DATETIME, TIMESTAMP, TIME -> mine.scale() == theirs.scale();
                    case FLOATING -> mine.name().equals(theirs.name()) && mine.scale() == theirs.scale();
                    // The order of UUIDs has changed between MariaDB's versions.
                    default ->
                        mine.name().equals(theirs.name())
                                && instance.facts()
                                        .version()
                                        .equals(other.instance.facts().version());
                };
    }

    /** A bound's cell for people to read. */
    public String show(byte @Nullable [] cell) {
        if (cell != null && isEnum()) {
            int position = position(cell);
            return position == 0 ? "" : type().members().get(position - 1);
        }
        ValueForm form = codec.form();
        return new ComparedColumn(column().name(), form.kind(), form.charset(), 0, column(), column()).show(cell);
    }

    /** The expression that gives a bound. An ENUM sorts by position but compares with text by spelling. */
    String bound(boolean sorted) {
        return isEnum() ? name + " + 0" : sorted && isLong() ? order(true) : codec.value();
    }

    /** The expression to order bounds by, in the index or in a sort. */
    String order(boolean sorted) {
        return sorted && isLong() ? "LEFT(" + name + ", " + SORTED_CHARACTERS + ")" : name;
    }

    byte @Nullable [] cell(byte @Nullable [] sent) {
        return sent == null ? null : codec.cell(sent);
    }

    /** Numbers go into SQL as they are, and all else as a quoted literal. */
    boolean accepts(byte @Nullable [] cell) {
        if (cell == null) {
            return column().nullable();
        }
        String text = new String(cell, US_ASCII);
        if (isEnum()) {
            return text.matches("\\d{1,5}")
                    && position(cell) <= type().members().size();
        }
        return switch (codec.form().kind()) {
            case INTEGER -> text.matches("-?\\d{1,20}");
            case DECIMAL -> text.matches("-?\\d{1,65}(\\.\\d{1,38})?");
            case FLOATING ->
                cell.length == Long.BYTES
                        && Double.isFinite(ByteBuffer.wrap(cell).getDouble());
            case DATE, DATETIME, TIME -> text.matches("[-\\d:. ]{8,26}");
            case TEXT, JSON, BINARY -> true;
        };
    }

    String equalTo(byte @Nullable [] cell) {
        if (cell == null) {
            return isNull();
        }
        return name + " = " + (isEnum() ? position(cell) : codec.operand(cell));
    }

    String after(byte @Nullable [] cell) {
        if (cell == null) {
            return column().nullable() ? name + " IS NOT NULL" : "TRUE";
        }
        return isEnum() ? positions(position(cell) + 1, type().members().size()) : name + " > " + codec.operand(cell);
    }

    String before(byte @Nullable [] cell, boolean inclusive) {
        if (cell == null) {
            return inclusive ? isNull() : "FALSE";
        }
        String values = isEnum()
                ? positions(0, position(cell) - (inclusive ? 0 : 1))
                : name + (inclusive ? " <= " : " < ") + codec.operand(cell);
        return column().nullable() ? "(" + values + " OR " + isNull() + ")" : values;
    }

    /** On a NOT NULL date column, IS NULL would match the zero date. */
    private String isNull() {
        return column().nullable() ? name + " IS NULL" : "FALSE";
    }

    /** The servers seek on an ENUM only for equality. */
    private String positions(int first, int last) {
        return first > last
                ? "FALSE"
                : IntStream.rangeClosed(first, last)
                        .mapToObj(Integer::toString)
                        .collect(joining(", ", name + " IN (", ")"));
    }

    private static int position(byte[] cell) {
        return Integer.parseInt(new String(cell, US_ASCII));
    }

    private boolean isEnum() {
        return type().family() == TypeFamily.ENUM;
    }

    private boolean isLong() {
        return (type().family() == TypeFamily.TEXT || type().family() == TypeFamily.BINARY)
                && (type().isLob() || type().length() > SORTED_CHARACTERS);
    }

    private ColumnType type() {
        return column().type();
    }
}
