package io.syncdiff.core.engine;

import io.syncdiff.model.Coverage;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that the settings select, with all that is known of it before a row is read.
 *
 * @param plan null if its rows cannot be compared
 * @param coverage what is left out; its gaps say why the rows cannot be compared, unless one side lacks the table
 * @param readable false if its definitions cannot be seen whole, or a shard waits in the middle of changing them
 */
public record SelectedTable(TablePair pair, @Nullable TablePlan plan, Coverage coverage, boolean readable) {

    public TableName name() {
        return pair.target();
    }

    public List<Location> sources() {
        return pair.sources().stream().map(TablePair.Source::location).toList();
    }

    /** Whether one side is known to lack the table. */
    public boolean isOneSided() {
        return (!pair.onTarget() || pair.sources().isEmpty()) && coverage.gaps().isEmpty();
    }
}
