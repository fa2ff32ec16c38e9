package io.syncdiff.mysql;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the servers compute digests, many to a statement. */
public final class Digests {
    private static final Logger LOG = LoggerFactory.getLogger(Digests.class);

    private Digests() {}

    /** One digest for each slice, in order. The slices may be of any tables; all instances work at once. */
    public static List<Digest> of(List<Slice> slices, Patience patience) {
        Digest[] digests = new Digest[slices.size()];
        Map<Instance, List<String>> statements = Slice.union(slices, i -> {
            Relation relation = slices.get(i).relation();
            // Bounds are row values, so the log gets the statement without its condition.
            LOG.debug(
                    "SELECT COUNT(*) as CNT, {} as CHECKSUM FROM {}",
                    relation.encoding().checksum(),
                    relation.table().name().quoted());
            return slices.get(i)
                    .select(i + ", COUNT(*), CAST(" + relation.encoding().digest(relation) + " AS CHAR) as CHECKSUM");
        });
        slices.get(0).relation().instance().connections().inParallel(List.copyOf(statements.entrySet()), entry -> {
            for (String sql : entry.getValue()) {
                for (TextRow row : entry.getKey().fetch(sql, patience)) {
                    int i = (int) row.number(0);
                    digests[i] = digest(row, slices.get(i).relation().encoding().isOrdered() ? 16 : 10);
                }
            }
            return entry;
        });
        return List.of(digests);
    }

    /** The number of rows in a slice, with a hash of zero. */
    public static Digest count(Slice slice, Patience patience) {
        TextRow row = slice.relation()
                .instance()
                .fetch(slice.select("COUNT(*)"), patience)
                .get(0);
        return new Digest(row.number(0), BigInteger.ZERO);
    }

    /** The summed digest of each bucket that has rows, where a row's bucket is a hash of the given columns. */
    public static Map<Integer, Digest> byBucket(Slice slice, List<Integer> columns, int buckets, Patience patience) {
        Relation relation = slice.relation();
        Encoding encoding = relation.encoding();
        String sql = slice.select(encoding.bucket(relation, columns, buckets) + ", COUNT(*), " + encoding.sum(relation)
                        + " as CHECKSUM")
                + " GROUP BY 1";
        return relation.instance().fetch(sql, patience).stream()
                .collect(Collectors.toMap(row -> (int) row.number(0), row -> digest(row, 10)));
    }

    /** The rows of a slice that {@link #byBucket} puts in any of the chosen buckets. */
    public static Slice inBuckets(Slice slice, List<Integer> columns, int buckets, Collection<Integer> chosen) {
        String bucket = slice.relation().encoding().bucket(slice.relation(), columns, buckets);
        // A look-up in a string of flags, since MariaDB turns a long IN list into a join.
        char[] flags = "0".repeat(buckets).toCharArray();
        chosen.forEach(number -> flags[number] = '1');
        return slice.and("SUBSTRING(_binary'" + new String(flags) + "', 1 + " + bucket + ", 1) = '1'");
    }

    private static Digest digest(TextRow row, int radix) {
        long rows = row.number(1);
        String hash = row.nullable(2);
        return rows == 0 ? Digest.EMPTY : new Digest(rows, hash == null ? null : new BigInteger(hash, radix));
    }
}
