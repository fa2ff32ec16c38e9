package io.syncdiff.splitter;

import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Printable;
import io.syncdiff.mysql.TiDbHistogram;
import io.syncdiff.mysql.TiDbHistogram.Bucket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds from TiDB's histogram of the key, with no scan. Small buckets are joined. Large ones, the rows past the last
 * bucket, and a table whose statistics are stale or absent are sampled.
 */
final class StatisticsSplitter implements Splitter {
    private static final Logger LOG = LoggerFactory.getLogger(StatisticsSplitter.class);

    private final Guide tidb;
    private final Guide lead;
    private @Nullable Deque<Bucket> buckets;
    private Splitter current = Splitters.none();
    private @Nullable Key position;
    private boolean done;

    StatisticsSplitter(Guide tidb, Guide lead) {
        this.tidb = tidb;
        this.lead = lead;
    }

    @Override
    public Optional<Piece> next(Grain grain) {
        Optional<Piece> sampled = current.next(grain);
        if (sampled.isPresent() || done) {
            return sampled;
        }
        if (buckets == null) {
            buckets = new ArrayDeque<>(TiDbHistogram.read(tidb.relation()));
            if (buckets.isEmpty()) {
                LOG.info(
                        "no usable statistics, so split range by random: {}",
                        Printable.of(tidb.relation().toString()));
            }
        }
        List<Key> cuts = new ArrayList<>();
        long rows = 0;
        while (rows < grain.chunkRows() && !buckets.isEmpty()) {
            Bucket bucket = buckets.poll();
            cuts.add(bucket.upper());
            rows += Math.round(bucket.rows() * tidb.weight());
        }
        done = cuts.isEmpty();
        KeyRange range = new KeyRange(position, done ? null : cuts.remove(cuts.size() - 1));
        position = range.high();
        if (!done && rows <= 2 * grain.chunkRows()) {
            return Optional.of(new Piece(range, cuts, rows));
        }
        current = Splitters.sampling(lead, range);
        return current.next(grain);
    }

    @Override
    public String name() {
        return "statistics";
    }
}
