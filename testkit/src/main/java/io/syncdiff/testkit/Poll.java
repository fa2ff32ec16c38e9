package io.syncdiff.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for a condition without guessing how long it takes. */
public final class Poll {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Poll() {}

    /** Returns once {@code condition} holds; fails, naming {@code what}, if it does not within a minute. */
    public static void until(String what, Callable<Boolean> condition) {
        long start = System.nanoTime();
        while (!Unchecked.get(condition)) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Waited " + PATIENCE.toSeconds() + " s in vain until " + what);
            }
            Unchecked.run(() -> Thread.sleep(15));
        }
    }
}
