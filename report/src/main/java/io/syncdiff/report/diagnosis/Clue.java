package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Cause.Pattern;

/**
 * A pattern that turns one source value into its target value exactly.
 *
 * @param rowsNeeded in how many rows it must be seen before it is named; more than 1 where an ordinary edit could look
 *     the same
 */
record Clue(Pattern pattern, String detail, int rowsNeeded) {
    /** A clue that no ordinary edit leaves. */
    static Clue certain(Pattern pattern, String detail) {
        return new Clue(pattern, detail, 1);
    }

    /** A clue that counts once a second row repeats it. */
    static Clue ifRepeated(Pattern pattern, String detail) {
        return new Clue(pattern, detail, 2);
    }
}
