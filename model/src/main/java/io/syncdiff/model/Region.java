package io.syncdiff.model;

/**
 * A stretch of a table's key space. A table's regions are in key order and cover it.
 *
 * @param range the opaque bounds, good for a later run on the same key
 * @param upTo the upper bound for people to read, empty at the open end; it is row data
 * @param complete false if some of it was not read
 */
public record Region(KeyRange range, String upTo, Counts counts, boolean complete) {

    /** Whether all of it was read and matched. */
    public boolean isEqual() {
        return complete
                && counts.differences() == 0
                && counts.unsettled() == 0
                && counts.sourceRows() == counts.targetRows();
    }
}
