package io.syncdiff.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.syncdiff.model.Row;
import io.syncdiff.model.ValueKind;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Fetches values that a row read gave only as hashes, in pieces that fit a packet. */
public final class LargeValues {
    private static final int PIECE_CHARACTERS = 4 << 20;

    private LargeValues() {}

    /**
     * The row with that column's value in place of its hash. The row itself if the value has more bytes than the limit,
     * and empty if the server no longer has it.
     *
     * @param lookup null for a table with no identity
     */
    public static Optional<Row> fetch(Relation relation, @Nullable KeyLookup lookup, Row row, int column, long limit) {
        ColumnCodec codec = ((Field.Stored) relation.fields().get(column)).codec();
        String hash = new String(requireNonNull(row.cell(column)), US_ASCII);
        Slice holder = lookup == null
                ? lookAlikes(relation, row, column)
                : lookup.slice(List.of(row.key(row.layout().identity())));
        Patience patience = lookup == null ? Patience.scanning(relation.stats().bytes()) : Patience.waiting(4);
        long characters = Math.min(PIECE_CHARACTERS, relation.instance().facts().maxPacket() / 8);
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        for (long from = 1; ; from += characters) {
            String sql = holder.select("OCTET_LENGTH(" + codec.value() + "), SUBSTRING(" + codec.value() + ", " + from
                            + ", " + characters + ")")
                    + " LIMIT 1";
            long length = relation.instance().read(sql, patience, cursor -> {
                byte[] piece = cursor.next() ? cursor.bytes(1) : null;
                long whole = piece == null || piece.length == 0 ? -1 : cursor.number(0);
                if (!cursor.next() && piece != null) {
                    value.writeBytes(piece);
                }
                return whole;
            });
            if (length > limit) {
                return Optional.of(row);
            }
            if (value.size() >= length) {
                byte[] bytes = value.toByteArray();
                return Hashing.sha256().hashBytes(bytes).toString().equals(hash)
                        ? Optional.of(row.withValue(column, bytes))
                        : Optional.empty();
            }
        }
    }

    /** Any row with the same hash will do; the row's other values spare the server most of the hashing. */
    private static Slice lookAlikes(Relation relation, Row row, int column) {
        StringJoiner where = new StringJoiner(" AND ");
        for (int i = 0; i < relation.fields().size(); i++) {
            if (relation.fields().get(i) instanceof Field.Stored stored
                    && stored.codec().form().kind() == ValueKind.INTEGER) {
                where.add(stored.codec().seek(row.cell(i)));
            }
        }
        where.add(((Field.Stored) relation.fields().get(column)).codec().matches(row.cell(column), Row.State.HASHED));
        return new Slice(relation, where.toString(), null);
    }
}
