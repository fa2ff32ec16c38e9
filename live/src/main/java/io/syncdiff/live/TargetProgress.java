package io.syncdiff.live;

import io.syncdiff.live.stream.Bookmark;
import io.syncdiff.live.stream.Position;
import io.syncdiff.live.stream.ReplicaProgress;
import io.syncdiff.mysql.replication.Replica;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** How far the target has come in each source's log, by the embedding tool's word or by its own replication. */
final class TargetProgress {
    /** A target that has not moved for this long is not waited for before rows are read. */
    private static final long STALLED_NANOS = Duration.ofSeconds(10).toNanos();

    private final Logs logs;
    private final Replica replica;
    private final Function<String, Optional<Position>> supplied;
    private final Duration grace;
    private final Consumer<String> notices;
    private List<Applied> last = List.of();

    /**
     * The target's progress in one log.
     *
     * @param needed false for the target's own log
     * @param positions spellings of a place up to which all is applied; none if that is unknown
     * @param since when these positions were first seen
     */
    record Applied(boolean needed, List<Position> positions, long since, boolean stopped) {
        boolean isKnown() {
            return !needed || !positions.isEmpty();
        }

        boolean includes(Bookmark place) {
            return !needed || positions.stream().anyMatch(place::isWithin);
        }

        boolean isMoving() {
            return !positions.isEmpty() && !stopped && System.nanoTime() - since < STALLED_NANOS;
        }
    }

    TargetProgress(Logs logs, LiveSettings settings, Consumer<String> notices) {
        this.logs = logs;
        this.notices = notices;
        replica = new Replica(logs.target());
        supplied = settings.targetPosition();
        grace = settings.grace();
    }

    boolean isKnown() {
        return last.stream().allMatch(Applied::isKnown);
    }

    /** In the order of the logs. */
    List<Applied> read() {
        ReplicaProgress own = new ReplicaProgress(logs.target(), replica);
        List<Applied> now = new ArrayList<>();
        for (Logs.Log log : logs.all()) {
            List<Position> told = log.sources().stream()
                    .flatMap(name -> supplied.apply(name).stream())
                    .toList();
            boolean needed = !log.sources().isEmpty();
            boolean replicated = needed && told.isEmpty();
            List<Position> positions = replicated ? own.in(log.server()) : slowest(told, log);
            Applied before = last.isEmpty() ? null : last.get(now.size());
            long since = before != null && before.positions.equals(positions) ? before.since : System.nanoTime();
            Applied applied = new Applied(needed, positions, since, replicated && own.isStopped(log.server()));
            if (!applied.isKnown() && (before == null || before.isKnown())) {
                notices.accept(unknown(log));
            }
            if (applied.stopped && (before == null || !before.stopped)) {
                notices.accept("The target's replication from " + log.server().instance() + " is not running.");
            }
            now.add(applied);
        }
        last = now;
        return now;
    }

    /** Sources on one server share a log, and the target has applied only what it has applied of each. */
    private static List<Position> slowest(List<Position> told, Logs.Log log) {
        return told.stream()
                .filter(one ->
                        told.size() == log.sources().size() && told.stream().allMatch(other -> other.includes(one)))
                .limit(1)
                .toList();
    }

    private String unknown(Logs.Log log) {
        return "The target's progress in the log of " + log.server().instance() + " is unknown, so a difference is "
                + "confirmed only after " + grace.toString().substring(2).toLowerCase(Locale.ROOT)
                + " without a change to its row."
                + (replica.isRefused() ? " If it is a replica, grant " + replica.privilege() + " there." : "");
    }
}
