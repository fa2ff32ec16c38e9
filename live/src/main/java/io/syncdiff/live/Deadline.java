package io.syncdiff.live;

import io.syncdiff.model.DiffException;
import io.syncdiff.mysql.Connections;
import java.time.Duration;

/** Cancels a run's connections when its time is up. */
final class Deadline {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final Duration AFTER_FOLLOWING = Duration.ofSeconds(30);
    private static final Duration BEYOND_GRACE = Duration.ofMinutes(10);

    private final LiveSettings settings;
    private final long began = System.nanoTime();
    private volatile long allowedNanos = Long.MAX_VALUE;
    private boolean passed;
    private boolean lifted;

    Deadline(LiveSettings settings) {
        this.settings = settings;
        if (!settings.timeout().isZero()) {
            allowedNanos = settings.timeout()
                    .plus(settings.follow() ? AFTER_FOLLOWING : Duration.ZERO)
                    .toNanos();
        }
    }

    void keep(Connections connections) {
        connections.executor().execute(() -> {
            try {
                while (elapsed() < allowedNanos) {
                    connections.pause(TICK);
                }
                strike(connections);
            } catch (DiffException ended) {
                lift();
            }
        });
    }

    /** Whether the run is to go on although it could reach a verdict. */
    boolean isFollowing() {
        return settings.follow()
                && (settings.timeout().isZero()
                        || elapsed() < settings.timeout().toNanos());
    }

    /** Starts the time for settling, in a run with no timeout. */
    void scanned() {
        if (settings.timeout().isZero()) {
            allowedNanos = elapsed() + settings.grace().plus(BEYOND_GRACE).toNanos();
        }
    }

    /** Makes sure that the writing of results is not broken off. Returns whether the time had run out. */
    synchronized boolean lift() {
        lifted = true;
        return passed;
    }

    private synchronized void strike(Connections connections) {
        if (!lifted) {
            passed = true;
            connections.cancel();
        }
    }

    private long elapsed() {
        return System.nanoTime() - began;
    }
}
