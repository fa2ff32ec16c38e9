package io.syncdiff.mysql;

import io.syncdiff.model.Checksum;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Side;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.ValueForm.Quirk;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** How the servers hash a table's rows, and how large a value may be before it is hashed by itself. All sides share one. */
public final class Encoding {
    /** Checkpoints hold sums, so a change to what is summed needs a new method number in their fingerprints. */
    private static final int SUMMED_INLINE_BYTES = 1024;
    /** Up to here, copying a value costs a server less than setting up a hash for it alone. */
    private static final int INLINE_BYTES = 8 << 10;

    /** From here on, a hash for each row costs less than copying the rows into one text that outgrows the CPU's cache. */
    private static final int WIDE_ROW_BYTES = 2 << 10;

    private static final int HASHED_ROW_BYTES = 65;
    private static final int LARGE_CELL_BYTES = 32 << 10;

    private final Checksum checksum;
    private final boolean ordered;
    private final boolean packed;
    private final boolean rowByRow;
    private final String longValueHash;

    private final long inlineBytes;
    private final long largeCell;
    private final Map<Integer, String> rows = new ConcurrentHashMap<>();
    private final Map<Integer, RowFormat> formats = new ConcurrentHashMap<>();

    /**
     * The encoding for columns of these forms on these instances.
     *
     * @param ordered whether all sides scan their rows in one order
     * @param bytesPerRow an estimate, which affects speed alone
     * @throws DiffException if a server lacks the hash that was asked for
     */
    public Encoding(
            Checksum wanted, boolean ordered, List<ValueForm> forms, Set<Instance> instances, long bytesPerRow) {
        boolean tidb = instances.stream().anyMatch(instance -> instance.product() == Product.TIDB);
        boolean md5 = (tidb || wanted == Checksum.MD5)
                && instances.stream().allMatch(instance -> instance.evaluates("MD5('')"));
        if (wanted == Checksum.MD5 && !md5) {
            throw new DiffException(
                    DiffException.Code.CONFIG,
                    "The checksum md5 cannot be used: a server has no MD5(), as MySQL 9.6 by default. Use the checksum auto.");
        }
        this.checksum = wanted != Checksum.AUTO ? wanted : md5 ? Checksum.MD5 : Checksum.SHA256;
        this.ordered = ordered && !tidb;
        this.packed = !tidb
                && instances.stream().anyMatch(instance -> instance.facts().isMySql(8, 0));
        this.rowByRow = this.ordered && checksum != Checksum.CRC32 && bytesPerRow >= WIDE_ROW_BYTES;
        this.longValueHash = md5 && checksum != Checksum.SHA256 ? "MD5(%s)" : "SHA2(%s, 256)";
        long packet = instances.stream()
                .mapToLong(instance -> instance.facts().maxPacket())
                .min()
                .orElseThrow();
        this.inlineBytes = this.ordered
                ? Math.min(INLINE_BYTES, Math.max(SUMMED_INLINE_BYTES, packet >> 10))
                : SUMMED_INLINE_BYTES;
        long wide = forms.stream().filter(form -> form.maxBytes() > 128).count();
        this.largeCell = Math.max(128, Math.min(LARGE_CELL_BYTES, Math.min(packet / 2, 2 << 20) / Math.max(wide, 1)));
    }

    /** The hash in use, never {@link Checksum#AUTO}. */
    public Checksum checksum() {
        return checksum;
    }

    /** True for one hash over rows in scan order; false for a sum of row hashes, which can be added up. */
    public boolean isOrdered() {
        return ordered;
    }

    /** How many bytes a row of this size adds to the text that a server builds for one digest. */
    public long bytesInDigest(long rowBytes) {
        return rowByRow ? HASHED_ROW_BYTES : rowBytes;
    }

    /** The format of a relation's row reads. Large values come as hashes, so that a row fits a packet and the heap. */
    RowFormat format(Relation relation) {
        return formats.computeIfAbsent(relation.origin(), origin -> new RowFormat(relation, largeCell, packed));
    }

    /** The aggregate for a table's digest: hex digits if ordered, else a decimal sum. */
    String digest(Relation relation) {
        if (!ordered) {
            return sum(relation);
        }
        // GROUP_CONCAT stops at either limit with a mere warning. INSERT changes only a text that comes that far.
        String all = "INSERT(GROUP_CONCAT(" + row(relation)
                + " SEPARATOR ';'), LEAST(@@group_concat_max_len, @@max_allowed_packet) - 8, 0, " + spoiler(relation)
                + ")";
        return checksum == Checksum.CRC32 ? "HEX(CRC32(" + all + "))" : hash(all);
    }

    /** The aggregate that sums 64 bits of each row's hash, as an exact DECIMAL. XOR would cancel pairs of rows. */
    String sum(Relation relation) {
        // A CRC is linear, so equal changes to two rows could cancel. The CRC of its digits is not.
        return checksum == Checksum.CRC32
                ? "SUM(CRC32(CRC32(" + row(relation) + ")))"
                : "SUM(CAST(CONV(SUBSTRING(" + hash(row(relation)) + ", 1, 16), 16, 10) AS UNSIGNED))";
    }

    /** The expression that puts a row in one of so many buckets, by the given columns alone. */
    String bucket(Relation relation, List<Integer> columns, int buckets) {
        if (columns.isEmpty()) {
            return "0 + 0";
        }
        List<Field> fields = columns.stream().map(relation.fields()::get).toList();
        // Doubles can be spelt differently by the sides, and one row must not land in two buckets.
        fields = fields.stream()
                .filter(field -> !(field instanceof Field.Stored stored
                        && stored.codec().form().kind() == ValueKind.FLOATING
                        && stored.codec().form().has(Quirk.NO_POINT)))
                .toList();
        return "IFNULL(CRC32(" + Tokens.join(tokens(fields), packed) + "), 0) % " + buckets;
    }

    private String row(Relation relation) {
        return rows.computeIfAbsent(relation.origin(), origin -> {
            List<Tokens> tokens = tokens(relation.fields());
            String row = Tokens.join(tokens, packed);
            // Past max_allowed_packet the row is NULL, and an aggregate would pass over it.
            String orSpoiler = (rowByRow ? "CAST(" + hash(row) + " AS BINARY)" : row) + ", " + spoiler(relation);
            return ordered
                    ? Tokens.declared(orSpoiler, rowByRow ? HASHED_ROW_BYTES : Tokens.mostBytes(tokens))
                    : "IFNULL(" + orSpoiler + ")";
        });
    }

    /** Bytes that differ between the sides, so that a digest which did not cover every row whole cannot match. */
    private static String spoiler(Relation relation) {
        return relation.side() == Side.SOURCE ? "x'ff53'" : "x'ff54'";
    }

    private String hash(String bytes) {
        return checksum == Checksum.MD5 ? "MD5(" + bytes + ")" : "SHA2(" + bytes + ", 256)";
    }

    private List<Tokens> tokens(List<Field> fields) {
        return fields.stream()
                .map(field -> Tokens.forDigest(field, inlineBytes, longValueHash))
                .toList();
    }
}
