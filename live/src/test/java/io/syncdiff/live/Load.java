package io.syncdiff.live;

import io.syncdiff.testkit.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes 1,000 row changes a second to {@link #SCHEMA} until it is closed, through restarts of the server. It leaves the
 * orders up to {@link #QUIET} alone, and rewrites one counter 50 times a second.
 */
final class Load implements AutoCloseable {
    static final int QUIET = 100;
    static final int ROWS = 20_000;
    static final String SCHEMA = """
            CREATE TABLE orders (id INT PRIMARY KEY, total INT NOT NULL, note VARCHAR(20));
            CREATE TABLE events (id BIGINT AUTO_INCREMENT PRIMARY KEY, kind INT);
            CREATE TABLE counters (name VARCHAR(9) PRIMARY KEY, n INT);
            INSERT INTO counters VALUES ('hot', 0);
            CREATE TABLE digits (d INT PRIMARY KEY);
            INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
            INSERT INTO orders SELECT 1 + a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d, 0, 'new'
              FROM digits a, digits b, digits c, digits d, digits e WHERE e.d < 2""";

    private static final int ROWS_PER_TRANSACTION = 20;
    private static final long PERIOD_NANOS = 20_000_000;

    private final AtomicLong changes = new AtomicLong();
    private final Thread thread;
    private volatile boolean closed;

    Load(Schema schema) {
        thread = new Thread(() -> {
            Random random = new Random(8);
            while (!closed) {
                try (Connection connection = schema.connect();
                        Statement statement = connection.createStatement()) {
                    for (long next = System.nanoTime(); !closed; next += PERIOD_NANOS) {
                        LockSupport.parkNanos(next - System.nanoTime());
                        statement.execute(transaction(random));
                        changes.addAndGet(ROWS_PER_TRANSACTION);
                    }
                } catch (SQLException serverIsDown) {
                    LockSupport.parkNanos(PERIOD_NANOS);
                }
            }
        });
        thread.start();
    }

    long changes() {
        return changes.get();
    }

    private static String transaction(Random random) {
        int from = QUIET + 1 + random.nextInt(ROWS - QUIET - 12);
        return "BEGIN; UPDATE orders SET total = total + 1 WHERE id BETWEEN %d AND %d;".formatted(from, from + 11)
                + "INSERT INTO events (kind) VALUES (1), (2), (3), (4), (5); DELETE FROM events ORDER BY id LIMIT 2;"
                + "UPDATE counters SET n = n + 1; COMMIT";
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        thread.join();
    }
}
