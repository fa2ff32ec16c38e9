package io.syncdiff.core.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.syncdiff.checkpoint.Journal;
import io.syncdiff.checkpoint.TableState;
import io.syncdiff.core.check.Chunk;
import io.syncdiff.core.check.Outcome;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.core.engine.TablePlan.Trait;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Region;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.Verdict;
import io.syncdiff.report.diagnosis.Diagnoser;
import io.syncdiff.spill.DifferenceCodec;
import io.syncdiff.spill.Numbered;
import io.syncdiff.spill.Spool;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that one table's chunks have shown, taken in key order, and the verdict that follows. It starts from "unknown":
 * only lanes that have reached their ends with no failure make it "equal". Thread-safe.
 */
public final class Ledger {
    private static final int MOST_GAPS = 5;

    private final TablePlan plan;
    private final @Nullable Journal journal;
    private final boolean whole;
    private final Set<String> gaps = new LinkedHashSet<>();
    private List<Lane> lanes;
    private Regions regions = new Regions(List.of());
    private Counts counts = Counts.NONE;
    private @Nullable BigInteger balance = BigInteger.ZERO;
    private long unpaired;
    private @Nullable Diagnoser diagnoser;
    private Diagnosis diagnosis = Diagnosis.NONE;
    private boolean finished;
    private boolean failed;
    private boolean retryable;
    private @Nullable Saved saved;

    /**
     * An empty ledger.
     *
     * @param ranges the parts to check, in key order; the whole table unless its sides share a key
     * @param journal keeps the differences; null if nothing will need them
     */
    Ledger(TablePlan plan, List<KeyRange> ranges, @Nullable Journal journal) {
        this.plan = plan;
        this.journal = journal;
        this.whole = ranges.equals(List.of(KeyRange.ALL));
        this.lanes = plan.is(Trait.TOTALS)
                ? plan.relations().stream()
                        .map(relation -> new Lane(this, relation, KeyRange.ALL, false))
                        .toList()
                : ranges.stream()
                        .map(range -> new Lane(this, null, range, false))
                        .toList();
    }

    public TablePlan plan() {
        return plan;
    }

    public synchronized List<Lane> lanes() {
        return lanes;
    }

    /** A place for a chunk's differences. */
    public Spool<Numbered<RowDifference>> spool() {
        return Spool.queue(Numbered.codec(new DifferenceCodec(plan.layout())));
    }

    /** Takes a checked chunk. True for the call after which every lane is finished: its caller must {@link #conclude}. */
    public synchronized boolean add(Lane.Done done) {
        done.ticket().lane().finish(done, next -> {
            take(next.outcome(), next.differences(), next.ticket().range());
            save();
        });
        return lanes.stream().allMatch(Lane::isFinished);
    }

    /** Whether the lanes' totals differ, so that the table needs a {@link Chunk.Search} before it can be concluded. */
    public synchronized boolean needsSearch() {
        return plan.is(Trait.TOTALS) && !plan.is(Trait.NO_ROWS) && !failed && !totalsMatch();
    }

    /** Takes the outcome of the search, which replaces the totals. */
    public synchronized void addSearch(Outcome outcome, Spool<Numbered<RowDifference>> differences) {
        counts = Counts.NONE;
        balance = BigInteger.ZERO;
        take(outcome, differences, KeyRange.ALL);
    }

    /** Ends the table. */
    public synchronized void conclude() {
        finished = true;
        settleDiagnosis();
        save();
    }

    public synchronized boolean isFinished() {
        return finished;
    }

    public synchronized Counts counts() {
        // Rows that waited for a partner which never came must have moved.
        return isComplete() && unpaired > 0 ? counts.plus(new Counts(0, 0, 0, 0, 0, 0, unpaired)) : counts;
    }

    public synchronized Verdict verdict() {
        if (counts.differences() > 0 || (isComplete() && plan.is(Trait.NO_ROWS) && balance != null && !totalsMatch())) {
            return Verdict.DIFFERENT;
        }
        return gaps().isEmpty() && !plan.is(Trait.COUNTS_ONLY) ? Verdict.EQUAL : Verdict.UNKNOWN;
    }

    /** Why some rows were not read or did not settle. */
    synchronized List<String> gaps() {
        List<String> all = new ArrayList<>(gaps);
        long unsettled = counts().unsettled();
        if (!isComplete() && all.isEmpty()) {
            all.add("the run stopped before all its rows were read. Run again.");
        } else if (unsettled > 0) {
            all.add(unsettled
                    + " rows were written while they were compared. Stop the writes, or use converge or live.");
        } else if (isComplete()
                && counts.differences() == 0
                && (plan.is(Trait.NO_ROWS) ? balance == null : !totalsMatch())) {
            all.add("its totals do not add up, as when rows are written meanwhile. Run again.");
        }
        return all;
    }

    /** Why some rows were not read; empty if all were, settled or not. */
    synchronized List<String> unread() {
        return isComplete() ? List.of() : gaps();
    }

    synchronized List<Region> regions() {
        if (plan.is(Trait.TOTALS)) {
            return List.of(new Region(KeyRange.ALL, "", counts(), isComplete() && BigInteger.ZERO.equals(balance)));
        }
        List<Region> all = new ArrayList<>(regions.list());
        lanes.stream()
                .filter(lane -> !lane.isFinished())
                .forEach(lane -> all.add(new Region(lane.rest(), "", Counts.NONE, false)));
        return all;
    }

    synchronized Diagnosis diagnosis() {
        return diagnoser == null ? diagnosis : diagnoser.finish(counts, isComplete() && whole);
    }

    /** The differences so far; none if there is no journal. */
    Iterable<RowDifference> differences() {
        return journal == null ? List.of() : Iterables.transform(journal, Numbered::value);
    }

    /** Whether a fault that may pass has left part of the table unread. */
    synchronized boolean isRetryable() {
        return retryable;
    }

    synchronized boolean hasState() {
        return saved != null;
    }

    /** The state after the last chunk before any failure. */
    synchronized TableState state(String definition, String writes) {
        Saved last = requireNonNull(saved);
        return new TableState(
                plan.name(),
                definition,
                writes,
                last.lanes(),
                last.finished(),
                last.counts(),
                last.balance(),
                last.unpaired(),
                last.regions(),
                last.journal());
    }

    /** Goes on from an earlier run, and repeats its differences to the sink. False if its journal is damaged. */
    synchronized boolean restore(TableState state, Consumer<RowDifference> sink) {
        if (journal == null || state.lanes().size() != lanes.size() || !journal.restore(state.journal())) {
            return false;
        }
        lanes = IntStream.range(0, lanes.size())
                .mapToObj(i -> new Lane(
                        this,
                        plan.is(Trait.TOTALS) ? plan.relations().get(i) : null,
                        new KeyRange(state.lanes().get(i).position(), null),
                        state.lanes().get(i).finished()))
                .toList();
        regions = new Regions(state.regions());
        counts = state.counts();
        balance = state.balance();
        unpaired = state.unpaired();
        finished = state.finished();
        for (Numbered<RowDifference> difference : journal) {
            diagnose(difference);
            sink.accept(difference.value());
        }
        if (finished) {
            settleDiagnosis();
        }
        save();
        return true;
    }

    synchronized void close() {
        lanes.forEach(Lane::close);
    }

    private void take(Outcome outcome, Spool<Numbered<RowDifference>> differences, KeyRange range) {
        try (differences) {
            // After a failure, or in part of a table, no one knows how many rows came before.
            long before = failed || !whole ? -1 : counts.sourceRows();
            Iterable<Numbered<RowDifference>> placed = Iterables.transform(
                    differences,
                    found -> new Numbered<>(
                            found.number() < 0 || before < 0 ? -1 : before + found.number(), found.value()));
            if (journal != null && differences.size() > 0) {
                journal.append(placed);
            }
            placed.forEach(this::diagnose);
        }
        counts = counts.plus(outcome.counts());
        balance = balance == null || outcome.balance() == null ? null : balance.add(outcome.balance());
        unpaired += outcome.unpaired();
        Outcome.Failure failure = outcome.failure();
        if (!plan.is(Trait.TOTALS)) {
            regions.add(range, plan.target().key(), outcome.counts(), failure == null, whole);
        }
        if (failure != null) {
            failed = true;
            retryable |=
                    failure.code() == DiffException.Code.UNREACHABLE || failure.code() == DiffException.Code.TIMEOUT;
            if (failure.code() != DiffException.Code.CANCELLED && gaps.size() < MOST_GAPS) {
                gaps.add("some rows were not read. " + failure.message());
            }
        }
    }

    /** A diagnoser is far larger than its result, and a run keeps the ledgers of all its tables. */
    private void settleDiagnosis() {
        diagnosis = diagnosis();
        diagnoser = null;
    }

    private void diagnose(Numbered<RowDifference> difference) {
        diagnoser = diagnoser == null ? new Diagnoser(plan.layout()) : diagnoser;
        diagnoser.accept(difference.value(), difference.number());
    }

    /** A resumed run must read again whatever failed or moved, so nothing from there on is saved. */
    private void save() {
        if (journal != null && !failed && counts.unsettled() == 0) {
            saved = new Saved(
                    lanes.stream().map(Lane::state).toList(),
                    finished,
                    counts,
                    balance,
                    unpaired,
                    regions.list(),
                    journal.mark());
        }
    }

    private boolean isComplete() {
        return finished && !failed;
    }

    private boolean totalsMatch() {
        return BigInteger.ZERO.equals(balance) && counts.sourceRows() == counts.targetRows();
    }

    private record Saved(
            List<TableState.Lane> lanes,
            boolean finished,
            Counts counts,
            @Nullable BigInteger balance,
            long unpaired,
            List<Region> regions,
            Journal.Mark journal) {}
}
