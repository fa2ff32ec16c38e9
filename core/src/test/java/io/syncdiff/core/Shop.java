package io.syncdiff.core;

import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.util.function.Predicate;

/** The tables {@code orders} and {@code stock}, at first the same on both sides, with a proxy before each side. */
record Shop(Sides sides, FaultProxy source, FaultProxy target) implements AutoCloseable {
    static final int ORDERS = 3_000;
    static final Predicate<String> READS_ORDERS = sql -> sql.contains(".`orders`") && sql.contains("`item`");
    static final Predicate<String> DIGEST = READS_ORDERS.and(sql -> sql.contains("CHECKSUM"));
    static final Predicate<String> ROW_STREAM = READS_ORDERS.and(DIGEST.negate());

    static Shop open() {
        return on(ServerPair.of(Servers.defaultServer()));
    }

    static Shop on(ServerPair pair) {
        Sides sides = Sides.on(pair);
        sides.execute("""
                CREATE TABLE stock (id INT PRIMARY KEY, qty INT);
                INSERT INTO stock VALUES (0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8), (9, 9);
                CREATE TABLE orders (id INT PRIMARY KEY, item VARCHAR(80), qty INT);
                INSERT INTO orders SELECT n, SHA2(n, 256), 1 FROM (
                  SELECT a.id + 10 * b.id + 100 * c.id + 1000 * d.id n FROM stock a, stock b, stock c, stock d) numbers
                WHERE n < %d;
                """.formatted(ORDERS));
        return new Shop(sides, pair.source().newProxy(), pair.target().newProxy());
    }

    /** Plants missing, extra and changed rows all over {@code orders}, and one change in {@code stock}. */
    Shop drifted() {
        sides.target().execute("""
                DELETE FROM orders WHERE id % 100 = 7;
                UPDATE orders SET qty = 2 WHERE id % 100 = 50;
                INSERT INTO orders VALUES (-1, 'before', 1), (99999, 'after', 1);
                UPDATE stock SET qty = NULL WHERE id = 3;
                """);
        return this;
    }

    /** Compares through the proxies, in chunks of so many rows. */
    DiffBuilder builder(long chunkRows) {
        return sides.builder(source.endpoint(), target.endpoint())
                .rule(TableRule.on("*.*").chunkRows(chunkRows));
    }

    @Override
    public void close() {
        source.close();
        target.close();
        sides.close();
    }
}
