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
    /**
     * For a GROUP_CONCAT of values that may be longer, MariaDB and MySQL 5.7 make a table on disk, which costs each SELECT as
     * much as 500 rows do.
     */
    private static final int IN_MEMORY_BYTES = 512;
    /** Leaves room for a spoiler. */
    private static final int SHORT_ROW_BYTES = 500;

    private static final int LARGE_CELL_BYTES = 32 << 10;

    private final Checksum checksum;
    private final boolean ordered;
    private final boolean packed;
    private final boolean rowByRow;
    private final String longValueHash;

    private final long inlineBytes;
    private final long largeCell;
    private final Map<Integer, Joined> rows = new ConcurrentHashMap<>();
    private final Map<Integer, RowFormat> formats = new ConcurrentHashMap<>();
    /** Whether digests bet on short rows. A long one voids its digest, so it is read, and that ends the bet. */
    private volatile boolean shortRows;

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
        this.shortRows = bytesPerRow < SHORT_ROW_BYTES
                && !instances.stream().allMatch(instance -> instance.facts().isMySql(8, 0));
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

    /** Takes note of a row that was read. */
    void saw(byte[] row) {
        if (row.length > SHORT_ROW_BYTES && shortRows) {
            shortRows = false;
        }
    }

    /** The aggregate for a table's digest: hex digits if ordered, else a decimal sum. */
    String digest(Relation relation) {
        if (!ordered) {
            return sum(relation);
        }
        // GROUP_CONCAT stops at either limit with a mere warning. INSERT changes only a text that comes that far.
        String all = "INSERT(GROUP_CONCAT(" + inGroup(relation)
                + " SEPARATOR ';'), LEAST(@@group_concat_max_len, @@max_allowed_packet) - 8, 0, " + spoiler(relation)
                + ")";
        return checksum == Checksum.CRC32 ? "HEX(CRC32(" + all + "))" : hash(all);
    }

    /** The aggregate that sums 64 bits of each row's hash, as an exact DECIMAL. XOR would cancel pairs of rows. */
    String sum(Relation relation) {
        String row = "IFNULL(" + joined(relation).sql() + ", " + spoiler(relation) + ")";
        // A CRC is linear, so equal changes to two rows could cancel. The CRC of its digits is not.
        return checksum == Checksum.CRC32
                ? "SUM(CRC32(CRC32(" + row + ")))"
                : "SUM(CAST(CONV(SUBSTRING(" + hash(row) + ", 1, 16), 16, 10) AS UNSIGNED))";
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

    /** A row as GROUP_CONCAT takes it. */
    private String inGroup(Relation relation) {
        Joined row = joined(relation);
        String spoiler = spoiler(relation);
        if (rowByRow) {
            return Tokens.declared("CAST(" + hash(row.sql()) + " AS BINARY), " + spoiler, HASHED_ROW_BYTES);
        }
        if (!shortRows) {
            return Tokens.declared(row.sql() + ", " + spoiler, row.mostBytes());
        }
        return "LEFT(INSERT(" + Tokens.declared(row.sql() + ", " + spoiler, IN_MEMORY_BYTES) + ", "
                + (SHORT_ROW_BYTES + 1) + ", 0, " + spoiler + "), " + IN_MEMORY_BYTES + ")";
    }

    private Joined joined(Relation relation) {
        return rows.computeIfAbsent(relation.origin(), origin -> {
            List<Tokens> tokens = tokens(relation.fields());
            return new Joined(Tokens.join(tokens, packed), Tokens.mostBytes(tokens));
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

    /** The SQL for a row. It gives NULL past max_allowed_packet, and an aggregate would pass over that. */
    private record Joined(String sql, long mostBytes) {}
}
