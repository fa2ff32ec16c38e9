package io.syncdiff.live;

import io.syncdiff.live.stream.Bookmark;
import io.syncdiff.live.stream.Position;
import io.syncdiff.live.stream.Visibility;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Cuts time into numbered epochs and remembers where every log stood at the end of each. A suspect then needs a few
 * numbers and no positions, however many servers there are. For the run's own thread.
 */
final class Timeline {
    private static final int MAX_EPOCHS = 20_000;

    private final Logs logs;
    private final Ledger ledger;
    private final TargetProgress progress;
    private final Duration grace;
    private final List<Visibility> visibilities;
    private final NavigableMap<Integer, Epoch> epochs = new TreeMap<>();
    private Marks marks = new Marks(0, 0, 0);

    private record Epoch(Instant ended, List<Watch.Place> places) {}

    /** Starts where the streams start. What a checkpoint brought has not changed since {@code quietSince}. */
    Timeline(Logs logs, Ledger ledger, TargetProgress progress, Duration grace, Instant quietSince) {
        this.logs = logs;
        this.ledger = ledger;
        this.progress = progress;
        this.grace = grace;
        visibilities =
                logs.all().stream().map(log -> new Visibility(log.server())).toList();
        synchronized (ledger) {
            epochs.put(Ledger.RESTORED, new Epoch(quietSince, places()));
        }
    }

    /** Ends the current epoch and returns it. */
    int endEpoch() {
        synchronized (ledger) {
            logs.watches().forEach(Watch::requireAlive);
            int ended = ledger.endEpoch();
            epochs.put(ended, new Epoch(Instant.now(), places()));
            return ended;
        }
    }

    /** Ends the current epoch, and asks the servers how far they have come. */
    Marks advance() {
        endEpoch();
        List<Predicate<Bookmark>> visible = logs.target().connections().inParallel(visibilities, Visibility::now);
        List<TargetProgress.Applied> applied = progress.read();
        Instant graceOver = Instant.now().minus(grace);
        int last = epochs.lastKey();
        int seen = extend(marks.visible(), last, (i, epoch) -> visible.get(i).test(relevant(epoch, i)));
        int done = extend(marks.applied(), seen, (i, epoch) -> {
            TargetProgress.Applied target = applied.get(i);
            return target.isKnown() ? target.includes(relevant(epoch, i)) : !epoch.ended.isAfter(graceOver);
        });
        // An equal read means more once the target has applied the change, so that is awaited while it is on its way.
        int readable = extend(Math.max(marks.readable(), done), seen, (i, epoch) -> {
            TargetProgress.Applied target = applied.get(i);
            return !target.isMoving() || target.includes(relevant(epoch, i)) || !epoch.ended.isAfter(graceOver);
        });
        marks = new Marks(seen, readable, done);
        return marks;
    }

    /** How long ago the oldest change was read that the target has not applied; empty if its progress is unknown. */
    Optional<Duration> targetLag() {
        Map.Entry<Integer, Epoch> waiting = epochs.higherEntry(marks.applied());
        Duration lag = waiting == null ? Duration.ZERO : Duration.between(waiting.getValue().ended, Instant.now());
        return progress.isKnown() ? Optional.of(lag) : Optional.empty();
    }

    /** A time at or after the end of an epoch. */
    Instant endOf(int epoch) {
        Map.Entry<Integer, Epoch> entry = epochs.ceilingEntry(epoch);
        return entry == null ? Instant.now() : entry.getValue().ended;
    }

    /** Each source's position at or before the end of an epoch; none if the run's first epoch is later. */
    Optional<Verified> upTo(int epoch) {
        Map.Entry<Integer, Epoch> entry = epochs.floorEntry(epoch);
        if (entry == null || entry.getKey() == Ledger.RESTORED) {
            return Optional.empty();
        }
        Map<String, Position> positions = new LinkedHashMap<>();
        for (int i = 0; i < logs.all().size(); i++) {
            Position position = entry.getValue().places.get(i).reached().position();
            logs.all().get(i).sources().forEach(source -> positions.put(source, position));
        }
        return Optional.of(new Verified(entry.getValue().ended, positions));
    }

    /** Drops what nothing refers to any more. Past a limit it keeps every other epoch, which only delays verdicts. */
    void prune(int settled) {
        Integer oldest = epochs.floorKey(Math.min(settled, marks.applied()));
        if (oldest != null) {
            epochs.headMap(oldest).clear();
        }
        if (epochs.size() > MAX_EPOCHS) {
            List<Integer> numbers = new ArrayList<>(epochs.keySet());
            for (int i = 1; i < numbers.size() - 1; i += 2) {
                epochs.remove(numbers.get(i));
            }
        }
    }

    /** The last epoch, up to a limit, that passes a test on every log, as do all between {@code from} and it. */
    private int extend(int from, int limit, BiPredicate<Integer, Epoch> test) {
        int reached = from;
        for (Map.Entry<Integer, Epoch> next : epochs.tailMap(from, false).entrySet()) {
            if (next.getKey() > limit
                    || !IntStream.range(0, visibilities.size()).allMatch(i -> test.test(i, next.getValue()))) {
                break;
            }
            reached = next.getKey();
        }
        return reached;
    }

    private static Bookmark relevant(Epoch epoch, int log) {
        return epoch.places.get(log).relevant();
    }

    private List<Watch.Place> places() {
        return logs.watches().stream().map(Watch::place).toList();
    }
}
