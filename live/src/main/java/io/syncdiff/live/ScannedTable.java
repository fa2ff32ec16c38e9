package io.syncdiff.live;

import com.google.common.collect.Multiset;
import io.syncdiff.model.Key;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * What a scan saw in one table. None of it is confirmed yet.
 *
 * @param keys rows that differed or moved, in a table with a key
 * @param rows rows that differed, in a table with none
 * @param overflowed whether more rows differed than there was room for
 * @param gaps why some rows were not read
 */
record ScannedTable(
        Set<Key> keys,
        Multiset<Fingerprint> rows,
        boolean overflowed,
        long sourceRows,
        List<String> gaps,
        Duration took) {}
