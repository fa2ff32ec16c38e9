package io.syncdiff.splitter;

/** How tables are cut into ranges. The choice affects speed, never the result. */
public enum Strategy {
    /** Per table: arithmetic on an integer key, TiDB's statistics, else random sampling along the index. */
    AUTO,
    /** Bounds are a random sample of the keys. */
    RANDOM,
    /** Bounds are found by stepping along the index. */
    LIMIT,
    /** Each side is summed on its own, into buckets by a hash of the key, as for tables with no shared order. */
    HASH
}
