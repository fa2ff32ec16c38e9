package io.syncdiff.model;

/**
 * Missing and changed rows that lie close together. It places them more finely than a {@link Region}, which is at least
 * a chunk wide.
 *
 * @param first the first such row's 0-based rank among the source's rows in key order
 * @param keys the first and last key for people to read; it is row data, and empty where that is redacted
 */
public record Cluster(long first, long last, long missing, long changed, String keys) {
    /** Holds no value, so that rows stay out of logs. */
    @Override
    public String toString() {
        return "Cluster of rows " + first + " to " + last;
    }
}
