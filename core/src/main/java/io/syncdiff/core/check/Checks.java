package io.syncdiff.core.check;

import com.google.common.collect.Lists;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Digests;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.Relation;
import io.syncdiff.splitter.Piece;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.slf4j.LoggerFactory;

/** The one function that checks a chunk. Threads, workers on other machines and live re-checks all call it. */
public final class Checks {
    private Checks() {}

    /**
     * Checks a chunk on the plan's connections. What a server would not give is the outcome's failure.
     *
     * @throws DiffException only for what ends a whole run, such as a full disk
     */
    public static Outcome check(TablePlan plan, Chunk chunk, ChunkSink sink) {
        long began = System.nanoTime();
        Tally tally = new Tally(sink);
        try {
            if (chunk instanceof Chunk.Range range) {
                new RangeCheck(plan, tally).check(range.piece());
            } else if (chunk instanceof Chunk.Total total) {
                sum(plan, plan.relations().get(total.origin()), total.piece(), tally);
            } else if (chunk instanceof Chunk.Keys keys) {
                Lists.partition(keys.keys(), Confirmation.BATCH_KEYS).forEach(batch -> compareKeys(plan, batch, tally));
                // Look-ups say nothing of how fast a range is scanned.
                return tally.outcome(null);
            } else {
                new BucketSearch(plan, tally).search(KeyRange.ALL, plan.estimatedRows());
            }
        } catch (DiffException e) {
            return tally.outcome(Outcome.Failure.of(e));
        }
        Outcome outcome = tally.outcome(null);
        plan.pace()
                .observe(
                        Math.max(outcome.counts().sourceRows(), outcome.counts().targetRows()),
                        tally.clusters(),
                        System.nanoTime() - began);
        return outcome;
    }

    /**
     * Tries many small tables in one statement on each server. Gives the outcomes of those that matched; the others,
     * or all if the statement fails, are left to {@link #check}.
     */
    public static Map<TableName, Outcome> matchWhole(List<TablePlan> plans, LongConsumer beforeScan) {
        Map<TableName, Outcome> matched = new HashMap<>();
        try {
            beforeScan.accept(plans.stream().mapToLong(TablePlan::estimatedRows).sum());
            List<Sums> sums = Sums.of(
                    plans.stream()
                            .map(plan -> new Sums.Request(plan, KeyRange.ALL))
                            .toList(),
                    Patience.SPLIT);
            for (int i = 0; i < plans.size(); i++) {
                if (sums.get(i).match()) {
                    matched.put(
                            plans.get(i).name(),
                            Outcome.equal(sums.get(i).source().rows()));
                }
            }
        } catch (DiffException e) {
            LoggerFactory.getLogger(Checks.class).debug("checking small tables one by one: {}", e.getMessage());
        }
        return matched;
    }

    private static void sum(TablePlan plan, Relation relation, Piece piece, Tally tally) {
        boolean counting = plan.is(TablePlan.Trait.COUNTS_ONLY);
        new RelationScan(plan, relation, tally.sink())
                .scan(
                        piece,
                        (slice, patience) -> tally.addTotal(
                                relation.side(),
                                counting
                                        ? Digests.count(slice, patience)
                                        : Digests.of(List.of(slice), patience).get(0)));
    }

    private static void compareKeys(TablePlan plan, List<Key> keys, Tally tally) {
        new RowComparison(plan, tally).compare((side, rows) -> new Lookups(plan).read(side, keys, rows), rank -> -1);
    }
}
