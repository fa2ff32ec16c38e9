package io.syncdiff.mysql;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sessions that one run holds on one data source, never more than its cap. They stay configured between
 * statements. Connections are opened in the background, so that a data source which has no more to give only slows the
 * run.
 */
final class SessionPool {
    private static final Logger LOG = LoggerFactory.getLogger(SessionPool.class);

    private final DataSource dataSource;
    private final Executor executor;
    private final Duration timeout;
    private final Deque<Session> idle = new ArrayDeque<>();
    private final Set<Session> busy = new HashSet<>();
    private final Set<Session> held = new HashSet<>();
    /** Aborted sessions whose statements may still be running on the server. */
    private final Deque<Session> orphans = new ArrayDeque<>();

    private int cap;
    private int opening;
    private int waiting;
    private int failures;
    private @Nullable SQLException lastFailure;
    private boolean stopped;

    SessionPool(DataSource dataSource, int cap, Duration timeout, Executor executor) {
        this.dataSource = dataSource;
        this.cap = cap;
        this.timeout = timeout;
        this.executor = executor;
    }

    synchronized int cap() {
        return cap;
    }

    /** A session for the caller alone, until it calls {@link #release} or {@link #discard}. */
    Session acquire() throws SQLException {
        Session session = take();
        killOrphans(session);
        return session;
    }

    void release(Session session) {
        synchronized (this) {
            busy.remove(session);
            if (!stopped) {
                if (!held.contains(session)) {
                    idle.push(session);
                }
                notifyAll();
                return;
            }
        }
        session.close();
    }

    /** Takes an acquired session out of use, with its transaction open, until the pool is closed. */
    synchronized void hold(Session session) {
        held.add(session);
        cap--;
    }

    /** Ends a session that failed. The next one to be used stops its statement on the server. */
    void discard(Session session) {
        session.abort();
        session.close();
        synchronized (this) {
            busy.remove(session);
            orphans.add(session);
            notifyAll();
        }
    }

    /** Makes every running and later statement fail. */
    void stop() {
        List<Session> running;
        synchronized (this) {
            stopped = true;
            running = List.copyOf(busy);
            notifyAll();
        }
        running.forEach(Session::abort);
    }

    synchronized void resume() {
        stopped = false;
    }

    /** Stops what is still running on the server, and hands all connections back. */
    void close() {
        stop();
        held.forEach(Session::abort);
        held.forEach(Session::close);
        List<Session> sessions;
        boolean orphaned;
        synchronized (this) {
            sessions = new ArrayList<>(idle);
            idle.clear();
            orphaned = !orphans.isEmpty();
        }
        try {
            if (orphaned && sessions.isEmpty()) {
                sessions.add(connect());
            }
            if (orphaned) {
                killOrphans(sessions.get(0));
            }
        } catch (SQLException e) {
            LOG.debug("could not connect to stop a statement: {}", e.getSQLState());
        }
        CompletableFuture.allOf(sessions.stream()
                        .map(session -> CompletableFuture.runAsync(session::close, executor))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    private synchronized Session take() throws SQLException {
        int seen = failures;
        waiting++;
        try {
            while (!stopped && idle.isEmpty()) {
                // While others hold sessions, a server that refuses one more is only a reason to wait for theirs.
                boolean refused = failures != seen;
                if (refused && busy.isEmpty() && opening == 0) {
                    throw requireNonNull(lastFailure);
                }
                if (!refused && opening < waiting && busy.size() + opening < cap) {
                    opening++;
                    executor.execute(this::open);
                }
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Connections.cancelled();
        } finally {
            waiting--;
        }
        if (stopped) {
            throw Connections.cancelled();
        }
        Session session = idle.pop();
        busy.add(session);
        return session;
    }

    private void open() {
        Session session;
        try {
            session = connect();
        } catch (SQLException | RuntimeException e) {
            synchronized (this) {
                opening--;
                failures++;
                lastFailure = e instanceof SQLException failure ? failure : new SQLException(e);
                notifyAll();
            }
            return;
        }
        synchronized (this) {
            opening--;
            busy.add(session);
        }
        release(session);
    }

    private Session connect() throws SQLException {
        Connection connection = dataSource.getConnection();
        try {
            return new Session(connection, timeout);
        } catch (SQLException e) {
            try (connection) {
                throw e;
            }
        }
    }

    private void killOrphans(Session killer) {
        for (Session orphan = nextOrphan(); orphan != null; orphan = nextOrphan()) {
            try {
                killer.kill(orphan);
            } catch (SQLException e) {
                LOG.debug("could not stop a statement: error {}", e.getErrorCode());
            }
        }
    }

    private synchronized @Nullable Session nextOrphan() {
        return orphans.poll();
    }
}
