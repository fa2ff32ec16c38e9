package io.syncdiff.live;

import com.google.common.collect.Multiset;
import io.syncdiff.model.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one table stood when the run ended.
 *
 * @param keys those of the confirmed differences; none in a table with no key
 * @param scan the last one in this run
 * @param needsScan whether some rows have changed, or differ, whose keys are not known
 * @param problem why its suspects could not be read the last time, or empty
 */
record Outcome(
        Shape shape,
        List<Key> keys,
        Multiset<Fingerprint> differences,
        @Nullable ScannedTable scan,
        long keysRead,
        long unsettled,
        boolean needsScan,
        String problem) {}
