package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Cause;
import io.syncdiff.model.Cause.Pattern;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what one table's differences have in common, in memory that does not grow with their number. For one thread at
 * a time.
 */
public final class Diagnoser {
    private final RowLayout layout;
    private final long[] changesByColumn;
    private final Tallies tallies = new Tallies();
    private final MissingRuns runs = new MissingRuns();
    private final Clusters clusters = new Clusters();
    private final Samples samples = new Samples();
    private long differences;
    private long conflicts;
    private Cause.@Nullable Example firstConflict;

    public Diagnoser(RowLayout layout) {
        this.layout = layout;
        this.changesByColumn = new long[layout.columns().size()];
    }

    /**
     * Takes the next difference.
     *
     * @param position the source row's 0-based rank in key order, ascending from call to call; -1 where it has none
     */
    public void accept(RowDifference difference, long position) {
        differences++;
        boolean recognised = false;
        if (difference instanceof RowDifference.Changed changed) {
            recognised = acceptChanged(changed);
            if (position >= 0) {
                clusters.accept(position, Excerpts.key(changed.row()), false);
            }
        } else if (difference instanceof RowDifference.Missing) {
            String key = Excerpts.key(difference.row());
            runs.accept(key, position);
            if (position >= 0) {
                clusters.accept(position, key, true);
            }
        } else if (difference instanceof RowDifference.Conflict && conflicts++ == 0) {
            firstConflict = new Cause.Example(Excerpts.key(difference.row()), null, null);
        }
        samples.offer(difference, recognised);
    }

    /**
     * The diagnosis of all differences so far.
     *
     * @param complete whether the whole table was read, without which nothing is said about its end
     */
    public Diagnosis finish(Counts counts, boolean complete) {
        if (differences == 0) {
            return Diagnosis.NONE;
        }
        List<Cause> causes = new ArrayList<>(runs.causes(counts, complete));
        if (firstConflict != null) {
            causes.add(new Cause(Pattern.SHARD_CONFLICT, "", "", conflicts, firstConflict));
        }
        long explained = causes.stream().mapToLong(Cause::rows).sum() + tallies.explainedRows();
        causes.addAll(tallies.causes());
        causes.sort(Comparator.comparingLong(Cause::rows).reversed());
        return new Diagnosis(
                changedColumns(), causes, differences - explained, clusters.list(counts.sourceRows()), samples.list());
    }

    private boolean acceptChanged(RowDifference.Changed changed) {
        List<Match> matches = new ArrayList<>(changed.columns().size());
        for (int column : changed.columns()) {
            changesByColumn[column]++;
            Clue clue = ValuePatterns.explain(changed.source(), changed.target(), column);
            if (clue != null) {
                matches.add(new Match(column, clue));
            }
        }
        tallies.add(changed, matches);
        return matches.size() == changed.columns().size();
    }

    private Map<String, Long> changedColumns() {
        Map<String, Long> changes = new LinkedHashMap<>();
        IntStream.range(0, changesByColumn.length)
                .filter(column -> changesByColumn[column] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(column -> -changesByColumn[column]))
                .forEach(column -> changes.put(layout.columns().get(column).name(), changesByColumn[column]));
        return changes;
    }
}
