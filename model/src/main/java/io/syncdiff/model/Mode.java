package io.syncdiff.model;

/** What a run compares. */
public enum Mode {
    /** Structure and rows. */
    FULL,
    /** Rows, on the columns that both sides have. A table or column that one side lacks is still a difference. */
    DATA_ONLY,
    /** Definitions alone. No row is read, so the verdict is never equal; see {@link DiffResult#structureVerdict()}. */
    STRUCTURE_ONLY,
    /** Structure and the number of rows. The verdict is never equal. */
    COUNTS_ONLY
}
