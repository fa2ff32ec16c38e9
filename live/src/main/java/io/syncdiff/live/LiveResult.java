package io.syncdiff.live;

import io.syncdiff.model.DiffResult;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a live run.
 *
 * @param result as for any comparison. Its differences are the confirmed ones, and its row counts are those of a
 *     table's scan or, where there was none, of the rows that were read again
 * @param verified how far all rows are settled; null if they never were
 * @param scanned the tables that were read whole
 */
public record LiveResult(DiffResult result, @Nullable Verified verified, List<TableName> scanned) {
    public LiveResult {
        scanned = List.copyOf(scanned);
    }

    /** Short for {@code result().verdict()}. */
    public Verdict verdict() {
        return result.verdict();
    }
}
