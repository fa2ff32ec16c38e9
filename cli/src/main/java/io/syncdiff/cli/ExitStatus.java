package io.syncdiff.cli;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Verdict;

/** What the process tells a script. */
final class ExitStatus {
    static final int EQUAL = 0;
    static final int DIFFERENT = 1;
    static final int BAD_USAGE = 2;
    static final int NO_VERDICT = 3;

    private ExitStatus() {}

    static int of(DiffResult result) {
        return of(result.mode() == Mode.STRUCTURE_ONLY ? result.structureVerdict() : result.verdict());
    }

    static int of(Verdict verdict) {
        return switch (verdict) {
            case EQUAL -> EQUAL;
            case DIFFERENT -> DIFFERENT;
            case UNKNOWN -> NO_VERDICT;
        };
    }

    static int of(DiffException e) {
        return switch (e.code()) {
            case CONFIG -> BAD_USAGE;
            case DIFFERENT -> DIFFERENT;
            default -> NO_VERDICT;
        };
    }
}
