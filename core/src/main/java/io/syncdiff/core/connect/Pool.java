package io.syncdiff.core.connect;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import io.syncdiff.model.DiffException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A HikariCP pool for one login. It connects only on demand, and a failure to connect is thrown at once, as the
 * driver's own exception. It sets no session state and resets none.
 */
public final class Pool implements BareDataSource, AutoCloseable {
    private static final long LOOK_AGAIN_MILLIS = 50;
    private static final long EXHAUSTED_NANOS = 60_000_000_000L;

    private final int size;
    private final Connector connector;
    private final Supply supply;
    private final HikariPool hikari;
    private final AtomicInteger waiting = new AtomicInteger();

    /** A pool of at most {@code size} connections. The caller closes it. */
    public Pool(Login login, int size) {
        this.size = size;
        connector = new Connector(login);
        supply = new Supply(connector);
        HikariConfig config = new HikariConfig();
        config.setPoolName("syncdiff " + login);
        config.setDataSource(supply);
        // Never dialled. From the URL HikariCP learns that this driver needs its timeouts set synchronously.
        config.setJdbcUrl("jdbc:mysql:");
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.validate();
        hikari = new HikariPool(config);
    }

    /** The password and TLS mode that the server accepted. Call it once this pool has connected. */
    public Login accepted() {
        return connector.accepted();
    }

    @Override
    public Connection getConnection() throws SQLException {
        long began = System.nanoTime();
        waiting.incrementAndGet();
        try {
            while (true) {
                supply.growToward(Math.min(size, hikari.getActiveConnections() + waiting.get()));
                try {
                    Connection connection = hikari.getConnection(LOOK_AGAIN_MILLIS);
                    // HikariCP does not notice abort(), and hands the connection out again unchecked.
                    if (!connection.unwrap(Connection.class).isClosed()) {
                        return connection;
                    }
                    hikari.evictConnection(connection);
                } catch (SQLTransientConnectionException e) {
                    if (System.nanoTime() - began > EXHAUSTED_NANOS) {
                        throw new SQLTransientConnectionException(
                                "all " + size + " connections have been in use for a minute", e);
                    }
                }
            }
        } finally {
            waiting.decrementAndGet();
        }
    }

    @Override
    public void close() {
        try {
            try {
                supply.close();
            } finally {
                hikari.shutdown();
                supply.abortRest();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SQLException e) {
            throw new DiffException(DiffException.Code.UNREACHABLE, "Cannot close a connection: " + e.getMessage(), e);
        }
    }
}
