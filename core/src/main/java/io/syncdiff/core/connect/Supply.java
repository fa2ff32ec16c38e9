package io.syncdiff.core.connect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;

/**
 * Where HikariCP gets its connections. Left to itself it opens them one after another on its own thread, and keeps a
 * failure from the caller until its timeout. Here each caller opens one on the caller's thread, and HikariCP collects it.
 */
final class Supply implements BareDataSource {
    private final Connector connector;
    private final List<Connection> open = new ArrayList<>();
    private final Queue<Connection> uncollected = new ArrayDeque<>();
    private int opening;
    private boolean closed;

    Supply(Connector connector) {
        this.connector = connector;
    }

    /** Opens one connection if fewer than {@code wanted} exist. */
    void growToward(int wanted) throws SQLException {
        if (!reserve(wanted)) {
            return;
        }
        try {
            offer(connector.connect());
        } finally {
            synchronized (this) {
                opening--;
            }
        }
    }

    private synchronized boolean reserve(int wanted) throws SQLException {
        requireOpen();
        for (Iterator<Connection> each = open.iterator(); each.hasNext(); ) {
            if (each.next().isClosed()) {
                each.remove();
            }
        }
        if (open.size() + opening >= wanted) {
            return false;
        }
        opening++;
        return true;
    }

    private synchronized void offer(Connection connection) throws SQLException {
        if (closed) {
            connection.close();
        }
        requireOpen();
        open.add(connection);
        uncollected.add(connection);
        notifyAll();
    }

    @Override
    public synchronized Connection getConnection() throws SQLException {
        try {
            while (uncollected.isEmpty()) {
                requireOpen();
                wait();
            }
            return uncollected.remove();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted", e);
        }
    }

    synchronized void close() throws SQLException {
        closed = true;
        notifyAll();
        while (!uncollected.isEmpty()) {
            uncollected.remove().abort(Runnable::run);
        }
    }

    /** Breaks what HikariCP has left open: it drops a connection that it was taking in as it shut down. */
    synchronized void abortRest() throws SQLException {
        for (Connection connection : open) {
            if (!connection.isClosed()) {
                connection.abort(Runnable::run);
            }
        }
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw new SQLException("the pool has been closed");
        }
    }
}
