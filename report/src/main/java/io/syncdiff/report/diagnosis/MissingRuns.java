package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Cause;
import io.syncdiff.model.Cause.Pattern;
import io.syncdiff.model.Counts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds missing rows that are neighbours on the source, whatever gaps their key values have. */
final class MissingRuns {
    /** Scattered losses make shorter runs by chance. */
    private static final int MIN_RUN = 5;

    private Finished finished = new Finished(0, 0, 0, "");
    private @Nullable Run current;
    private @Nullable String firstKey;
    private long missing;

    void accept(String key, long position) {
        if (missing++ == 0) {
            firstKey = key;
        }
        if (position < 0) {
            return;
        }
        if (current != null && position == current.end + 1) {
            current.last = key;
            current.end = position;
        } else {
            finished = finished.plus(current);
            current = new Run(key, position);
        }
    }

    List<Cause> causes(Counts counts, boolean complete) {
        if (firstKey != null && complete && counts.targetRows() == 0 && missing == counts.sourceRows()) {
            return List.of(cause(Pattern.EMPTY_TARGET, "", missing, firstKey));
        }
        List<Cause> causes = new ArrayList<>();
        Finished runs = finished;
        if (current != null && complete && current.end == counts.sourceRows() - 1) {
            causes.add(cause(Pattern.MISSING_TAIL, "", current.length(), current.keys()));
        } else {
            runs = runs.plus(current);
        }
        if (runs.count > 0) {
            String detail = runs.count == 1 ? "" : runs.count + " runs, the longest of " + runs.longest + " rows";
            causes.add(cause(Pattern.MISSING_RUN, detail, runs.rows, runs.longestKeys));
        }
        return causes;
    }

    private static Cause cause(Pattern pattern, String detail, long rows, String keys) {
        return new Cause(pattern, "", detail, rows, new Cause.Example(keys, null, null));
    }

    private record Finished(long count, long rows, long longest, String longestKeys) {
        Finished plus(@Nullable Run run) {
            if (run == null || run.length() < MIN_RUN) {
                return this;
            }
            return new Finished(
                    count + 1,
                    rows + run.length(),
                    Math.max(longest, run.length()),
                    run.length() > longest ? run.keys() : longestKeys);
        }
    }

    private static final class Run {
        final String first;
        final long start;
        String last;
        long end;

        Run(String key, long position) {
            first = key;
            last = key;
            start = position;
            end = position;
        }

        long length() {
            return end - start + 1;
        }

        String keys() {
            return Excerpts.span(first, last);
        }
    }
}
