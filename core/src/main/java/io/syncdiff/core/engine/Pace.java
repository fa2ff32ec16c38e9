package io.syncdiff.core.engine;

import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.Relation;
import io.syncdiff.splitter.Grain;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * Sizes one table's chunks and leaves from what its chunks have shown so far: how long a row takes, and how thick the
 * differences lie. It affects speed alone. Thread-safe.
 */
public final class Pace {
    private static final long CHUNK_ROWS = 100_000;
    private static final long CHUNK_BYTES = 32 << 20;
    private static final double CHUNK_NANOS = 0.5e9;
    /** Enough chunks to keep all threads busy, and to show where in a table the differences lie. */
    private static final int CHUNKS = 48;

    private static final long FEWEST_CHUNK_ROWS = 2000;
    private static final long LEAF_ROWS = 10_000;
    /** Well below what any server lets GROUP_CONCAT build by default. */
    private static final long LEAF_BYTES = 3 << 19;

    private static final long CUT_ROWS = 250;
    private static final long READ_ROWS = 8000;
    private static final long READ_BYTES = 2 << 20;
    /** One more SELECT costs a server about as much as reading this many narrow rows does. */
    private static final double ROWS_PER_SELECT = 40;

    /** A narrow row has at most so many columns and bytes. More columns make a SELECT dearer, and more bytes a row. */
    private static final double NARROW_COLUMNS = 8;

    private static final double NARROW_BYTES = 1000;
    /** A SELECT on TiDB is a round of calls to its storage nodes. */
    private static final int TIDB_SELECT = 20;

    private final long chosenRows;
    private final long mostRows;
    private final long fewestRows;
    private final long bytesPerRow;
    private final long bytesInDigest;
    private final double selectCost;
    private final double rowsPerSelect;
    private final boolean indexed;
    private double nanosPerRow;
    /** Recent rows, and the clusters of differences among them. They start as a guess. */
    private double rows = 100_000;

    private double clusters = 0.5;

    /**
     * The pace before anything is known.
     *
     * @param together whether each range is read from all the relations, and not each relation by itself
     * @param chosenRows the user's chunk size, or 0
     * @param rowsPerSecond the user's limit, or 0
     */
    Pace(List<Relation> relations, boolean together, long chosenRows, long rowsPerSecond) {
        long tableRows = relations.stream()
                        .mapToLong(relation -> relation.stats().rows())
                        .sum()
                / 2;
        boolean tidb =
                relations.stream().anyMatch(relation -> relation.instance().product() == Product.TIDB);
        int selects = together ? relations.size() - 1 : 1;
        this.bytesPerRow = Math.max(
                16L * relations.get(0).fields().size(),
                relations.stream()
                        .mapToLong(relation -> relation.stats().bytesPerRow())
                        .max()
                        .orElseThrow());
        this.indexed = relations.stream()
                .allMatch(relation -> relation.key() != null && relation.key().index() != null);
        this.selectCost = selects * (tidb ? TIDB_SELECT : 1);
        this.bytesInDigest = relations.get(0).encoding().bytesInDigest(bytesPerRow);
        this.rowsPerSelect = ROWS_PER_SELECT
                * selectCost
                * Math.max(1, relations.get(0).fields().size() / NARROW_COLUMNS)
                / Math.max(1, bytesPerRow / NARROW_BYTES);
        long limit = rowsPerSecond == 0 ? Long.MAX_VALUE : Math.max(1, rowsPerSecond / 4);
        long largest = Math.min(CHUNK_ROWS, CHUNK_BYTES / bytesPerRow) * Math.max(1, selects / 16);
        long wanted =
                indexed && together ? Math.max(tableRows / CHUNKS, (long) (FEWEST_CHUNK_ROWS * selectCost)) : largest;
        this.mostRows = Math.max(1, Math.min(limit, Math.min(largest, wanted)));
        this.fewestRows = Math.max(1, mostRows / 16);
        this.chosenRows = Math.min(chosenRows, limit);
    }

    public synchronized Grain grain() {
        long timed = nanosPerRow == 0 || !indexed ? mostRows : (long) (CHUNK_NANOS / nanosPerRow);
        long chunk = chosenRows > 0 ? chosenRows : Math.max(fewestRows, Math.min(mostRows, timed));
        return new Grain(chunk, largestLeaf(), cutRows());
    }

    /**
     * The rows for one digest. A leaf of n rows costs one SELECT, and with clusters of differences d apart it must be
     * read with a chance of n/d; the sum is least at the square root.
     */
    public synchronized long leafRows() {
        long best = (long) Math.sqrt(rowsPerSelect * rows / Math.max(clusters, 1e-6));
        return indexed ? Math.max(cutRows(), Math.min(largestLeaf(), best)) : largestLeaf();
    }

    /** A leaf of at most so many rows that differs is read, not cut further. */
    public long smallLeafRows() {
        return indexed ? 4 * cutRows() : Long.MAX_VALUE;
    }

    /** The rows to read at once. */
    public long readRows() {
        return Math.max(1, (long) (Math.min(READ_ROWS, READ_BYTES / bytesPerRow) * Math.sqrt(selectCost)));
    }

    /** Whether so many leaves would differ that digests are a waste. */
    public synchronized boolean isDense() {
        return clusters * leafRows() > rows;
    }

    /** Takes in a finished chunk. */
    public synchronized void observe(long chunkRows, long chunkClusters, long nanos) {
        rows = rows * 0.7 + chunkRows;
        clusters = clusters * 0.7 + chunkClusters;
        if (chunkRows >= fewestRows / 2 + 1) {
            double latest = (double) nanos / chunkRows;
            nanosPerRow = nanosPerRow == 0 ? latest : 0.7 * nanosPerRow + 0.3 * latest;
        }
    }

    /** What the chunks so far have shown. */
    public synchronized Memory memory() {
        return new Memory(nanosPerRow, rows, clusters);
    }

    /** Goes on from what the table's pace in another process has seen. */
    public synchronized void recall(Memory memory) {
        nanosPerRow = memory.nanosPerRow();
        rows = memory.rows();
        clusters = memory.clusters();
    }

    /** How many chunks take about so long to check. Until one has been timed, the largest is taken to need its full time. */
    public synchronized long chunksIn(Duration time) {
        long largest = Math.max(1, Math.min(CHUNK_ROWS, CHUNK_BYTES / bytesPerRow));
        double within = time.toNanos() / (nanosPerRow == 0 ? CHUNK_NANOS / largest : nanosPerRow);
        return Math.max(1, (long) (within / grain().chunkRows()));
    }

    private long cutRows() {
        return Math.max(1, (long) (Math.min(CUT_ROWS, LEAF_BYTES / 16 / bytesPerRow) * Math.sqrt(selectCost)));
    }

    /** Without an index every leaf is a scan, so a chunk is one leaf. */
    private long largestLeaf() {
        return indexed
                ? Math.max(1, (long) (Math.min(LEAF_ROWS, LEAF_BYTES / bytesInDigest) * selectCost))
                : Long.MAX_VALUE;
    }

    /** All that a pace has learnt. */
    public record Memory(double nanosPerRow, double rows, double clusters) implements Serializable {}
}
