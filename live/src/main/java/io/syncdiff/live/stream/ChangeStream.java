package io.syncdiff.live.stream;

import io.syncdiff.core.Database;
import io.syncdiff.model.DiffException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The changes on one MySQL or MariaDB server, in batches and in the order of their commits. Delivery is at least once.
 *
 * <pre>{@code
 * try (ChangeStream stream = ChangeStream.of(database).rules(StreamRule.matching("shop", "*")).open()) {
 *   for (var batch = stream.next(); !batch.isEmpty(); batch = stream.next()) {
 *     batch.forEach(this::handle);
 *     save(stream.position());
 *   }
 * }
 * }</pre>
 *
 * One thread reads; any thread may call the other methods.
 */
public final class ChangeStream implements AutoCloseable {
    private static final long HEARTBEAT_NANOS = Duration.ofMillis(900).toNanos();
    private static final Duration THROTTLE_PAUSE = Duration.ofMillis(20);

    private final LogServer server;
    private final Layouts layouts;
    private final Batches batches;
    private final Feed feed;
    private final @Nullable Position stop;
    private final BooleanSupplier throttle;
    private final Runnable release;
    private volatile Bookmark delivered;
    private volatile boolean closed;
    private @Nullable DiffException failure;
    private long lastBatch = System.nanoTime();

    ChangeStream(LogServer server, LogServer.Start start, StreamSettings settings, Runnable release) {
        this.server = server;
        this.release = release;
        throttle = settings.throttle;
        stop = settings.stop == null ? null : server.fitting(settings.stop, start.position());
        layouts = new Layouts(server, settings.rules, settings.control, settings.lenient);
        layouts.preload();
        batches = new Batches(settings.batchBytes);
        feed = new Feed(server, layouts, batches, start, settings);
        delivered = feed.bookmark();
    }

    /** Starts the settings of a stream from a database that was given by its address or URL. */
    public static ChangeStreamBuilder of(Database database) {
        return new ChangeStreamBuilder(database);
    }

    /**
     * Waits for the next batch, which comes within a second for as long as the server answers.
     *
     * @return no events once the stream has come to its stop or has been closed
     * @throws DiffException that states the last safe position, if the log cannot be read on; and again on each call
     */
    public synchronized List<ChangeEvent> next() {
        while (!closed && failure == null) {
            List<ChangeEvent> batch = batches.poll();
            if (batch != null) {
                lastBatch = System.nanoTime();
                if (batches.isDrained()) {
                    delivered = feed.bookmark();
                }
                return batch;
            }
            if (stop != null && delivered.includes(stop)) {
                break;
            }
            try {
                advance();
            } catch (DiffException e) {
                failure = e;
            }
        }
        if (failure != null && !closed) {
            throw failure;
        }
        return List.of();
    }

    /** Where to resume once all batches so far have been handled. It never lies inside a transaction. */
    public Position position() {
        return delivered.position();
    }

    /** {@link #position()} in both spellings. */
    public Bookmark bookmark() {
        return delivered;
    }

    /** Replaces the rules. They hold from the next statement that is read from the log. */
    public void rules(List<StreamRule> rules) {
        layouts.use(List.copyOf(rules));
    }

    /** Ends the stream. A waiting {@link #next()} returns no events. */
    @Override
    public void close() {
        closed = true;
        feed.abort();
        release.run();
        synchronized (this) {
            feed.close();
        }
    }

    private void advance() {
        boolean throttled = throttle.getAsBoolean();
        Bookmark reached = feed.bookmark();
        if (System.nanoTime() - lastBatch >= HEARTBEAT_NANOS || !reached.file().equals(delivered.file())) {
            Instant now = Instant.now();
            batches.add(new ChangeEvent.Heartbeat(new ChangeEvent.Stamp(server.name(), now, now), reached, throttled));
            batches.flush();
        } else if (throttled) {
            server.instance().connections().pause(THROTTLE_PAUSE);
        } else {
            feed.read();
        }
    }
}
