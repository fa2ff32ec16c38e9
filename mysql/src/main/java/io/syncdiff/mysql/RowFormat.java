package io.syncdiff.mysql;

import com.google.common.primitives.Ints;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Printable;
import io.syncdiff.model.Row;
import io.syncdiff.model.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A row as one string of bytes, for row reads: the SQL that makes it, and the way back.
 *
 * <p>A row is its {@linkplain Tokens#join joined tokens}. A number or a time is one token, and a double is the 25 bytes of
 * a point. Any other value is its length, then its bytes or, if it is long, its hash.
 */
final class RowFormat {
    private static final int SHA256_DIGITS = 64;
    private static final int POINT_BYTES = 25;

    private final Relation relation;
    private final long inlineBytes;
    private final boolean packed;
    private final Token[] tokens;
    private final boolean[] nullable;
    private final String sql;

    /** A value of more bytes than {@code inlineBytes} comes as its SHA-256. */
    RowFormat(Relation relation, long inlineBytes, boolean packed) {
        this.relation = relation;
        this.inlineBytes = inlineBytes;
        this.packed = packed;
        this.tokens = new Token[relation.fields().size()];
        this.nullable = new boolean[tokens.length];
        List<Tokens> parts = new ArrayList<>();
        for (int i = 0; i < tokens.length; i++) {
            Field field = relation.fields().get(i);
            ValueForm form = Tokens.form(field);
            if (form == null) {
                tokens[i] = Token.ABSENT;
                parts.add(Tokens.ABSENT);
                continue;
            }
            // A key is never hashed, since it must go back to the server.
            boolean hashable = form.maxBytes() > inlineBytes
                    && !relation.layout().identity().contains(i);
            tokens[i] = form.isFreeForm()
                    ? hashable ? Token.SIZED_OR_HASHED : Token.SIZED
                    : form.kind() != ValueKind.FLOATING
                            ? Token.DIGITS
                            : relation.instance().product() == Product.TIDB ? Token.FLOATING_DIGITS : Token.POINT;
            nullable[i] = form.nullable();
            parts.add(Tokens.forReading(field, form, hashable ? inlineBytes : Long.MAX_VALUE));
        }
        this.sql = Tokens.declared(Tokens.join(parts, packed), Tokens.mostBytes(parts));
    }

    String sql() {
        return sql;
    }

    /** The row that {@link #sql()} made these bytes of. */
    Row read(byte[] bytes) {
        byte[][] cells = new byte[tokens.length][];
        Row.State[] states = null;
        int at = 0;
        for (int i = 0; i < tokens.length; i++) {
            Token token = tokens[i];
            if (token == Token.ABSENT) {
                states = Row.State.mark(states, tokens.length, i, Row.State.ABSENT);
                at += 2;
                continue;
            }
            if (at < bytes.length && bytes[at] != ',') {
                int end = token == Token.POINT ? at + POINT_BYTES : comma(bytes, at);
                boolean sized = token == Token.SIZED || token == Token.SIZED_OR_HASHED;
                if (sized) {
                    long length = 0;
                    for (; at < end; at++) {
                        length = 10 * length + bytes[at] - '0';
                    }
                    if (token == Token.SIZED_OR_HASHED && length > inlineBytes) {
                        states = Row.State.mark(states, tokens.length, i, Row.State.HASHED);
                        length = SHA256_DIGITS;
                    }
                    end = Ints.saturatedCast(++at + length);
                }
                require(at <= end && end <= bytes.length);
                cells[i] = Arrays.copyOfRange(bytes, at, end);
                if (token == Token.POINT || token == Token.FLOATING_DIGITS) {
                    cells[i] = ((Field.Stored) relation.fields().get(i)).codec().cell(cells[i]);
                }
                at = packed && sized ? end : end + 1;
            }
            require(nullable[i] || cells[i] != null);
            at += (packed ? cells[i] == null : nullable[i]) ? 1 : 0;
        }
        require(at == bytes.length + (packed ? 0 : 1));
        return new Row(relation.layout(), relation.origin(), cells, states);
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new DiffException(
                    DiffException.Code.SERVER,
                    Printable.of(relation.toString()) + " gave a row that does not fit its"
                            + " definition. Run again if it was altered; if its rows are huge, raise max_allowed_packet.");
        }
    }

    private static int comma(byte[] bytes, int from) {
        int at = from;
        while (at < bytes.length && bytes[at] != ',') {
            at++;
        }
        return at;
    }

    /** How a column's value is found among the bytes. */
    private enum Token {
        DIGITS,
        POINT,
        FLOATING_DIGITS,
        SIZED,
        SIZED_OR_HASHED,
        ABSENT
    }
}
