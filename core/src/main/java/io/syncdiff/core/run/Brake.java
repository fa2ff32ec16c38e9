package io.syncdiff.core.run;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.syncdiff.mysql.Connections;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Ends a run early: when it is cancelled, its thread is interrupted, or it reaches a limit. Thread-safe. */
final class Brake {
    private static final Duration SAVE_EVERY = Duration.ofSeconds(1);
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);

    /** How long past its deadline a run may wait for the catalogs, without which it can write no repairs. */
    private static final Duration OVERTIME = Duration.ofSeconds(10);

    private final Connections connections;
    private final Duration deadline;
    private final Stopwatch age = Stopwatch.createStarted();
    private final CountDownLatch scanned = new CountDownLatch(1);
    private volatile @Nullable Stop reason;
    /** Since the scan began, or was last saved. */
    private volatile @Nullable Stopwatch unsaved;

    /** The deadline counts from now; zero means none. */
    Brake(Connections connections, Duration deadline) {
        this.connections = connections;
        this.deadline = deadline;
    }

    /** Null unless the run has been stopped. */
    @Nullable
    Stop reason() {
        return reason;
    }

    synchronized void stop(Stop why) {
        // Once the scan has ended, only a person may break off the writing of its results.
        if (why == Stop.CANCELLED || (reason == null && scanned.getCount() > 0)) {
            reason = why;
            connections.cancel();
        }
    }

    /** Makes the deadline the reason, if it has passed and there is no other. It cancels nothing. */
    synchronized boolean stopIfLate() {
        boolean late = reason == null && timeLeft() <= 0;
        reason = late ? Stop.DEADLINE : reason;
        return late;
    }

    /**
     * Until the scan has ended: keeps the deadline, passes the calling thread's interrupt on, and saves now and then.
     * A save that fails cancels the run, and is the future's value.
     */
    CompletableFuture<Optional<RuntimeException>> watch(Runnable save) {
        Thread caller = Thread.currentThread();
        return CompletableFuture.supplyAsync(() -> watch(caller, save), connections.executor());
    }

    void scanBegan() {
        unsaved = Stopwatch.createStarted();
    }

    void scanEnded() {
        scanned.countDown();
    }

    /** Whether the servers may still be asked. A run that stopped at a limit goes on to write what it found. */
    synchronized boolean goOn(boolean writes) {
        if (reason == Stop.DEADLINE || (reason == Stop.LIMIT && writes)) {
            connections.resume();
        }
        return !connections.isCancelled();
    }

    /** Runs a step that may outlast the deadline, but only a little. */
    void inOvertime(Runnable step) {
        CountDownLatch done = new CountDownLatch(1);
        Duration patience = OVERTIME.plusNanos(Math.max(0, timeLeft()));
        CompletableFuture<Void> guard = CompletableFuture.runAsync(
                () -> {
                    if (!Uninterruptibles.awaitUninterruptibly(done, patience)) {
                        connections.cancel();
                    }
                },
                connections.executor());
        try {
            step.run();
        } finally {
            done.countDown();
            guard.join();
        }
    }

    private Optional<RuntimeException> watch(Thread caller, Runnable save) {

        while (!Uninterruptibles.awaitUninterruptibly(
                scanned,
                Math.min(LOOK_EVERY.toNanos(), reason == null ? timeLeft() : Long.MAX_VALUE),
                TimeUnit.NANOSECONDS)) {
            if (caller.isInterrupted()) {
                stop(Stop.CANCELLED);
            } else if (reason == null && timeLeft() <= 0) {
                stop(Stop.DEADLINE);
            } else if (unsaved != null && unsaved.elapsed().compareTo(SAVE_EVERY) >= 0) {
                try {
                    save.run();
                    unsaved = Stopwatch.createStarted();
                } catch (RuntimeException e) {
                    stop(Stop.CANCELLED);
                    return Optional.of(e);
                }
            }
        }
        return Optional.empty();
    }

    /** Nanoseconds until the deadline. */
    private long timeLeft() {
        return deadline.isZero() ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(deadline.minus(age.elapsed()));
    }

    /** Why a run ends early. */
    enum Stop {
        CANCELLED("The run was cancelled before it had read everything. Run again to go on."),
        DEADLINE("The deadline passed before the run had ended. Run again to go on, or allow more time."),
        LIMIT("The run stopped at its limit on differences, so there may be more.");

        private final String gap;

        Stop(String gap) {
            this.gap = gap;
        }

        /** What the result says of it. */
        String gap() {
            return gap;
        }
    }
}
