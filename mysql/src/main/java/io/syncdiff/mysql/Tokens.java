package io.syncdiff.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.syncdiff.mysql.ValueForm.Quirk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for one field's share of a row's bytes, and the two ways to join a row of them. Either way, two rows give the
 * same bytes only if they have the same values.
 *
 * @param length null for a value that shows its own end, as a number does
 * @param value the value or, if it is long, its hash
 * @param bytes the same, in a form that keeps its bytes as one arm of an {@code IFNULL}
 * @param mostBytes no less than the field can add to a row
 */
record Tokens(@Nullable String length, String value, String bytes, boolean nullable, long mostBytes) {
    /** Room for a length, separators and a hash. */
    private static final int SLACK = 100;
    /** No server builds a longer value. */
    private static final long LARGEST_PACKET = 1 << 30;

    /** For a column that a shard lacks. No value starts with this byte, so the row cannot pass for one that has it. */
    static final Tokens ABSENT = new Tokens(null, "x'fe'", "x'fe'", false, SLACK);

    /** With a binary separator the servers neither convert nor validate text, which costs a third of the time. */
    private static final String COMMA = "_binary',' COLLATE `binary`";

    /** Null for a column that a shard lacks. */
    static @Nullable ValueForm form(Field field) {
        return field instanceof Field.Stored stored
                ? stored.codec().form()
                : field instanceof Field.Constant constant ? constant.form() : null;
    }

    /** For a row read, in which a value of more bytes than this comes as its SHA-256. */
    static Tokens forReading(Field field, ValueForm form, long inlineBytes) {
        return of(field, ColumnCodec::value, form, form.isFreeForm(), inlineBytes, "SHA2(%s, 256)");
    }

    /**
     * For a digest, which is never read back. A JSON document goes in without its length, since its text shows its own
     * end and the server would build that text twice.
     *
     * @param hash the SQL for a long value's hash, with {@code %s} for the value
     */
    static Tokens forDigest(Field field, long inlineBytes, String hash) {
        ValueForm form = requireNonNull(form(field), "a table whose shards differ in their columns has no digest");
        boolean sized = form.isFreeForm() && !form.has(Quirk.NATIVE_JSON);
        return of(field, ColumnCodec::digestValue, form, sized, inlineBytes, hash);
    }

    /**
     * A row's bytes, or NULL if it is too large.
     *
     * @param packed for MySQL 8, which builds a packed row a fifth faster: its {@code CONCAT_WS} grows a new buffer each time
     */
    static String join(List<Tokens> row, boolean packed) {
        return row.isEmpty() ? "x''" : packed ? packed(row) : separated(row);
    }

    /**
     * All tokens with commas between them. A column that allows NULL adds an empty token, which is all that a NULL
     * leaves. No value starts with an empty token.
     */
    private static String separated(List<Tokens> row) {
        return row.stream()
                .map(field -> (field.length == null ? "" : field.length + ", ")
                        + field.value
                        + (field.nullable ? ", x''" : ""))
                .collect(joining(", ", "CONCAT_WS(" + COMMA + ", ", ")"));
    }

    /** One comma for each field: after its length, or after a value that has none. A NULL is that comma alone. */
    private static String packed(List<Tokens> row) {
        List<String> parts = new ArrayList<>();
        for (Tokens field : row) {
            String comma = parts.isEmpty() ? COMMA : "x'2c'";
            String value = field.nullable ? orEmpty(field.bytes) : field.value;
            if (field.length == null) {
                parts.addAll(List.of(value, comma));
            } else {
                parts.addAll(List.of(field.nullable ? orEmpty(field.length) : field.length, comma, value));
            }
        }
        return "CONCAT(" + String.join(", ", parts) + ")";
    }

    /** No less than the bytes of a row, joined in either way. */
    static long mostBytes(List<Tokens> row) {
        return row.stream().mapToLong(Tokens::mostBytes).sum();
    }

    /**
     * The first of these expressions that is not NULL, declared to be so long. {@code GROUP_CONCAT} and {@code UNION} cut
     * a value to the length that the server reckons for its expression, and the servers reckon short: they count characters
     * as bytes, a display width as digits, and {@code -0.123} without its zero.
     */
    static String declared(String expressions, long mostBytes) {
        return "COALESCE(" + expressions + ", CAST(NULL AS BINARY(" + Math.min(mostBytes, LARGEST_PACKET) + ")))";
    }

    private static String orEmpty(String sql) {
        return "IFNULL(" + sql + ", x'')";
    }

    private static Tokens of(
            Field field,
            Function<ColumnCodec, String> expression,
            ValueForm form,
            boolean sized,
            long inlineBytes,
            String hash) {
        ColumnCodec codec = field instanceof Field.Stored stored ? stored.codec() : null;
        String value = codec == null ? Literals.bytes(((Field.Constant) field).cell()) : expression.apply(codec);
        long mostBytes = SLACK + (codec == null ? ((Field.Constant) field).cell().length : codec.mostBytes());
        if (!sized) {
            return new Tokens(null, value, value, form.nullable(), mostBytes);
        }
        String length = codec == null ? "OCTET_LENGTH(" + value + ")" : codec.length(value);
        // MySQL validates every byte that it casts, which takes longer than hashing it.
        boolean mixes = codec != null && codec.mixesWithBytes();
        String bytes = mixes ? value : codec == null ? "CAST(" + value + " AS BINARY)" : codec.asBytes(value);
        if (form.maxBytes() <= inlineBytes) {
            return new Tokens(length, value, bytes, form.nullable(), mostBytes);
        }
        String either = "IF(" + length + " > " + inlineBytes + ", CAST(" + hash.formatted(value) + " AS BINARY)"
                + (mixes ? " COLLATE `binary`, " : ", ") + bytes + ")";
        return new Tokens(length, either, either, form.nullable(), inlineBytes + SLACK);
    }
}
