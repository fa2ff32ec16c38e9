package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Cause;
import io.syncdiff.model.RowDifference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the clues in changed rows. A clue is a candidate until enough rows repeat it, and candidates that nothing
 * repeats are forgotten, so that chance likenesses neither fill memory nor crowd out a real pattern.
 */
final class Tallies {
    private static final int MAX_CANDIDATES = 256;
    private static final int MAX_CAUSES = 128;

    /** More sizes of shift or cut than this in one column are noise. Summer time makes two. */
    private static final int MAX_VARIANTS = 4;

    private final Map<Match, Tally> named = new LinkedHashMap<>();
    private final Map<Match, List<OpenRow>> candidates = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Match, Integer> variants = new HashMap<>();
    private long explainedRows;

    void add(RowDifference.Changed changed, List<Match> matches) {
        OpenRow row = new OpenRow(changed.columns().size());
        for (Match match : matches) {
            Tally tally = named.get(match);
            if (tally == null) {
                consider(changed, match, row);
            } else {
                count(tally, row);
            }
        }
    }

    /** Rows in which a named pattern explains every changed column. */
    long explainedRows() {
        return explainedRows;
    }

    List<Cause> causes() {
        List<Cause> causes = new ArrayList<>();
        named.forEach((match, tally) -> causes.add(
                new Cause(match.clue().pattern(), tally.column, match.clue().detail(), tally.rows, tally.example)));
        return causes;
    }

    private void consider(RowDifference.Changed changed, Match match, OpenRow row) {
        Clue clue = match.clue();
        Match family = new Match(match.column(), new Clue(clue.pattern(), "", clue.rowsNeeded()));
        if (named.size() == MAX_CAUSES || variants.getOrDefault(family, 0) == MAX_VARIANTS) {
            return;
        }
        List<OpenRow> rows = candidates.computeIfAbsent(match, unused -> new ArrayList<>(2));
        rows.add(row);
        if (rows.size() == clue.rowsNeeded()) {
            String column = changed.row().layout().columns().get(match.column()).name();
            Tally tally = new Tally(column, Excerpts.example(changed, match.column()));
            rows.forEach(waiting -> count(tally, waiting));
            candidates.remove(match);
            named.put(match, tally);
            variants.merge(family, 1, Integer::sum);
        } else if (candidates.size() > MAX_CANDIDATES) {
            candidates.remove(candidates.keySet().iterator().next());
        }
    }

    private void count(Tally tally, OpenRow row) {
        tally.rows++;
        if (--row.unexplainedColumns == 0) {
            explainedRows++;
        }
    }

    private static final class Tally {
        final String column;
        final Cause.Example example;
        long rows;

        Tally(String column, Cause.Example example) {
            this.column = column;
            this.example = example;
        }
    }

    private static final class OpenRow {
        int unexplainedColumns;

        OpenRow(int changedColumns) {
            this.unexplainedColumns = changedColumns;
        }
    }
}
