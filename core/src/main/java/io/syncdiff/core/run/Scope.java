package io.syncdiff.core.run;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.KeyRange;
import java.util.List;

/** Which rows of the selected tables a run checks. */
@FunctionalInterface
public interface Scope {
    /** Every row. Only a run with this scope can say "equal", and only it keeps a checkpoint. */
    Scope ALL = plan -> List.of(KeyRange.ALL);

    /**
     * The ranges of a table to check, in key order; none to pass over it. They must be on the key of {@link
     * TablePlan#method()}; where that has none, any range means the whole table.
     */
    List<KeyRange> ranges(TablePlan plan);

    /** Whether the run writes fix files, if the settings ask for them. */
    default boolean repairs() {
        return true;
    }
}
