package io.syncdiff.mysql;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one named database. Whoever made the data source closes it.
 *
 * @param maxConnections the most connections to hold at once; endpoints with the same data source share them
 * @param session variables to set on each connection, as {@code String}, {@code Number} or {@code Boolean}
 * @param snapshot for TiDB: a TSO, a date and time, or {@code auto}
 * @param indexHints for TiDB: whether digests name the index to use
 * @param sqlMode only repeated in the summary
 * @param address {@code host:port} for messages; null to ask the server
 */
public record Endpoint(
        String name,
        DataSource dataSource,
        int maxConnections,
        Map<String, Object> session,
        @Nullable String snapshot,
        boolean indexHints,
        @Nullable String sqlMode,
        @Nullable String address) {

    public Endpoint {
        session = Collections.unmodifiableMap(new TreeMap<>(session));
    }

    /** An endpoint with no settings of its own. */
    public static Endpoint of(String name, DataSource dataSource, int maxConnections) {
        return new Endpoint(name, dataSource, maxConnections, Map.of(), null, false, null, null);
    }

    @Override
    public String toString() {
        return address == null ? name : name + " (" + address + ")";
    }
}
