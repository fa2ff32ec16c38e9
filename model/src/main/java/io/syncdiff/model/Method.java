package io.syncdiff.model;

import java.util.List;
import java.util.Locale;

/**
 * How a table is compared.
 *
 * @param identity the unique key that rows are matched by; empty if they are matched by all their values
 * @param splitKey the columns that ranges are cut on; empty where the sides share no order
 * @param splitter {@code integer}, {@code limit}, {@code random}, {@code statistics}, {@code hash-buckets} or {@code whole}
 * @param checksum the hash in use, never {@link Checksum#AUTO}
 * @param ordered true for one hash over rows in key order, false for a sum of row hashes
 */
public record Method(
        List<String> identity,
        List<String> splitKey,
        String splitter,
        Checksum checksum,
        boolean ordered,
        long estimatedRows,
        long estimatedBytes) {

    public Method {
        identity = List.copyOf(identity);
        splitKey = List.copyOf(splitKey);
    }

    /** The digest in words, such as {@code sha256, ordered}; a weak one says so. */
    public String digest() {
        return checksum.name().toLowerCase(Locale.ROOT)
                + (ordered ? ", ordered" : ", summed")
                + (checksum == Checksum.CRC32 ? " (weak)" : "");
    }
}
