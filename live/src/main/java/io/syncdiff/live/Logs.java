package io.syncdiff.live;

import io.syncdiff.core.engine.Setup;
import io.syncdiff.live.stream.FileOffset;
import io.syncdiff.live.stream.LogServer;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffException.Code;
import io.syncdiff.mysql.Connections;
import io.syncdiff.mysql.Instance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The logs that a run follows: one for each source server, and the target's if it has one. */
final class Logs implements AutoCloseable {
    private static final long WAKE_MILLIS = 50;

    private final Connections connections;
    private final Instance target;
    private final Ledger ledger;
    private final Consumer<String> notices;
    private final List<Log> logs = new ArrayList<>();
    private final List<Watch> watches = new CopyOnWriteArrayList<>();
    private boolean watchesTarget = true;

    /**
     * One server.
     *
     * @param sources the names of the sources that are on it
     * @param instances those, and the target's if it is on it
     */
    record Log(LogServer server, Set<String> sources, Set<String> instances) {
        String identity() {
            return server.instance().facts().identity();
        }
    }

    /**
     * Checks the servers, and follows nothing yet.
     *
     * @throws DiffException that names the setting or privilege that a source lacks
     */
    Logs(Setup setup, Connections connections, Ledger ledger, Consumer<String> notices) {
        this.connections = connections;
        this.ledger = ledger;
        this.notices = notices;
        for (Instance source : connections.inParallel(setup.sources(), connections::open)) {
            add(source).sources.add(source.name());
        }
        target = connections.open(setup.target());
        try {
            Log log = add(target);
            log.server.created(log.server.end().file());
        } catch (DiffException e) {
            giveUpTarget(e);
        }
    }

    List<Log> all() {
        return logs;
    }

    /** In the order of {@link #all}, once they are started. */
    List<Watch> watches() {
        return watches;
    }

    Instance target() {
        return target;
    }

    /** Whether direct writes to the target show in a log. */
    boolean watchesTarget() {
        return watchesTarget;
    }

    /** Makes each log follow the tables of a plan. */
    List<Subscription> subscriptions(List<Tracked> tables) {
        return connections.inParallel(logs, log -> new Subscription(log.server, log.instances, tables));
    }

    /** Gives up a target's log that turns out to leave out a compared schema. */
    void checkTarget(List<Shape> shapes) {
        Log last = logs.get(logs.size() - 1);
        try {
            if (last.sources.isEmpty()) {
                last.server.requireLogs(shapes.stream()
                        .map(shape -> shape.name().schema())
                        .distinct()
                        .toList());
            }
        } catch (DiffException e) {
            giveUpTarget(e);
        }
    }

    /** Opens the streams. They read once {@link #start} is called. */
    void open(List<LogServer.Start> starts, List<Subscription> subscriptions) {
        // Those that did open are kept also if another fails, so that they are closed.
        Map<Integer, Watch> opened = new ConcurrentSkipListMap<>();
        try {
            connections.inParallel(IntStream.range(0, logs.size()).boxed().toList(), i -> {
                opened.put(i, new Watch(logs.get(i).server, starts.get(i), subscriptions.get(i), ledger, notices));
                return i;
            });
        } finally {
            watches.addAll(opened.values());
        }
    }

    void start() {
        watches.forEach(watch -> connections.executor().execute(watch::run));
    }

    /** Returns once the ledger has every change that any statement so far could have seen. */
    void catchUp() {
        List<FileOffset> ends = connections.inParallel(logs, log -> log.server.end());
        synchronized (ledger) {
            for (int i = 0; i < ends.size(); i++) {
                while (!watches.get(i).hasReached(ends.get(i))) {
                    try {
                        ledger.wait(WAKE_MILLIS);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                    connections.pause(Duration.ZERO);
                }
            }
        }
    }

    @Override
    public void close() {
        watches.forEach(Watch::close);
    }

    private Log add(Instance instance) {
        Log log = logs.stream()
                .filter(known -> known.identity().equals(instance.facts().identity()))
                .findFirst()
                .orElseGet(() -> new Log(new LogServer(instance), new LinkedHashSet<>(), new LinkedHashSet<>()));
        if (log.instances.isEmpty()) {
            logs.add(log);
        }
        log.instances.add(instance.name());
        return log;
    }

    private void giveUpTarget(DiffException why) {
        if (why.code() != Code.CONFIG && why.code() != Code.ACCESS_DENIED) {
            throw why;
        }
        logs.removeIf(log -> log.sources.isEmpty());
        watchesTarget = false;
        notices.accept("Only a scan sees direct writes to the target, so every run scans. " + why.getMessage());
    }
}
