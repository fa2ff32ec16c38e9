package io.syncdiff.testkit;

import com.google.common.base.Throwables;
import java.util.concurrent.Callable;

/** Spares tests the checked exceptions of JDBC, files and processes: any of them fails the test. */
public final class Unchecked {
    private Unchecked() {}

    /** A step that may throw. */
    @FunctionalInterface
    public interface Action {
        void run() throws Exception;
    }

    /** Returns the result of {@code work}, wrapping what it throws in an {@link IllegalStateException}. */
    public static <T> T get(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            if (e instanceof InterruptedException) Thread.currentThread().interrupt();
            Throwables.throwIfUnchecked(e);
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** As {@link #get}, for work with no result. */
    public static void run(Action work) {
        get(() -> {
            work.run();
            return true;
        });
    }
}
