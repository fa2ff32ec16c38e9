package io.syncdiff.core.check;

import io.syncdiff.model.RowDifference;

/** Hears what the check of one chunk finds. A method that throws a cancellation ends the check with that failure. */
public interface ChunkSink extends Doubts {

    /**
     * A confirmed difference, from a range that was read whole.
     *
     * @param position the source row's rank in key order within the chunk, rising from call to call; -1 if unknown
     */
    void difference(long position, RowDifference difference);

    /** Called before about so many rows are scanned; may wait, to spare the servers. */
    default void beforeScan(long rows) {}
}
