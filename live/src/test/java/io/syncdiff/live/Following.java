package io.syncdiff.live;

import io.syncdiff.model.RowDifference;
import io.syncdiff.testkit.Poll;
import io.syncdiff.testkit.Server;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A live run on another thread, and what its listener has heard. */
final class Following implements LiveListener, AutoCloseable {
    /** Each as {@link Runs#show} spells it. */
    final List<String> confirmed = new CopyOnWriteArrayList<>();

    final List<String> notices = new CopyOnWriteArrayList<>();
    private final LiveDiff live;
    private final CompletableFuture<LiveResult> result;
    private volatile LiveStatus status;

    Following(LiveDiffBuilder builder) {
        live = builder.listener(this).build();
        result = CompletableFuture.supplyAsync(live::run, task -> new Thread(task).start());
    }

    /** Starts to follow, and returns once every row has been settled. */
    static Following settled(LiveDiffBuilder builder) {
        Following following = new Following(builder.follow(true));
        following.awaitSettled();
        return following;
    }

    LiveStatus await(String what, Predicate<LiveStatus> condition) {
        LiveStatus[] seen = new LiveStatus[1];
        try {
            Poll.until(what, () -> {
                if (result.isDone()) {
                    throw new AssertionError(
                            "The run has ended: " + result.join().result().reasons());
                }
                seen[0] = status;
                return seen[0] != null && condition.test(seen[0]);
            });
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + "; " + status + " " + notices, e);
        }
        return seen[0];
    }

    /** Waits until the verdict covers all that the sources have logged by now. */
    LiveStatus awaitSettled(Server... sources) {
        Instant now = Instant.now();
        var positions = Arrays.stream(sources).map(Logged::gtids).toList();
        return await(
                "all is settled",
                seen -> seen.verified() != null
                        && seen.verified().time().isAfter(now)
                        && positions.stream()
                                .allMatch(wanted -> seen.verified().positions().values().stream()
                                        .anyMatch(reached -> reached.includes(wanted))));
    }

    LiveResult result() {
        return result.join();
    }

    LiveResult cancel() {
        live.cancel();
        return result();
    }

    @Override
    public void status(LiveStatus now) {
        status = now;
    }

    @Override
    public void confirmed(RowDifference difference) {
        confirmed.add(Runs.show(difference));
    }

    @Override
    public void notice(String message) {
        notices.add(message);
    }

    @Override
    public void close() {
        try (live) {
            cancel();
        }
    }
}
