package io.syncdiff.model;

import java.util.Locale;

/** What a comparison proved. */
public enum Verdict {
    /** Every selected row and column was read and matched. */
    EQUAL,
    /** Something was not read or did not settle, and all the rest matched. */
    UNKNOWN,
    /** At least one difference is certain. */
    DIFFERENT;

    /** The verdict on two things together. */
    public Verdict and(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** The name in lower case, as reports give it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
