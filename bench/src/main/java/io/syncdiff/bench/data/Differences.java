package io.syncdiff.bench.data;

/** How many rows differ. */
public record Differences(long missing, long extra, long changed) {
    public static final Differences NONE = new Differences(0, 0, 0);

    public Differences plus(Differences other) {
        return new Differences(missing + other.missing, extra + other.extra, changed + other.changed);
    }
}
