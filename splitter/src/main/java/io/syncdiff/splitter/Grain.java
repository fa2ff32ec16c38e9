package io.syncdiff.splitter;

/**
 * How finely to cut.
 *
 * @param chunkRows rows in a piece
 * @param leafRows the most rows between two cuts of a piece
 * @param cutRows rows between two cuts, where cuts come free
 */
public record Grain(long chunkRows, long leafRows, long cutRows) {

    public Grain {
        chunkRows = Math.max(1, chunkRows);
        leafRows = Math.max(1, Math.min(leafRows, chunkRows));
        cutRows = Math.max(1, Math.min(cutRows, leafRows));
    }

    /** This grain with pieces of at most so many rows. */
    public Grain atMost(long rows) {
        return new Grain(Math.min(chunkRows, rows), leafRows, cutRows);
    }
}
