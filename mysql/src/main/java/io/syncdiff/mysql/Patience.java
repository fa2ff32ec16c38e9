package io.syncdiff.mysql;

/**
 * How long to wait for a statement, and what a timeout means.
 *
 * @param timeouts the wait, as a multiple of the statement timeout
 * @param splittable true if the caller answers a timeout by asking for less; false to try the statement again
 */
public record Patience(long timeouts, boolean splittable) {
    /** For a statement on a range that can be cut smaller. */
    public static final Patience SPLIT = new Patience(1, true);

    private static final long BYTES_PER_TIMEOUT = 32 << 20;

    /** For a statement that cannot be made smaller. */
    public static Patience waiting(long timeouts) {
        return new Patience(timeouts, false);
    }

    /** For a statement that cannot be made smaller and may scan this many bytes. */
    public static Patience scanning(long bytes) {
        return waiting(1 + Math.min(bytes / BYTES_PER_TIMEOUT, 100_000));
    }
}
