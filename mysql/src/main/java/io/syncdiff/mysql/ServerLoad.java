package io.syncdiff.mysql;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How busy a server is. */
public final class ServerLoad {
    private ServerLoad() {}

    /** The server's {@code Threads_running}; 0 for TiDB, which has none. */
    public static long threadsRunning(Instance instance) {
        return instance.query("SHOW GLOBAL STATUS LIKE 'Threads_running'").stream()
                .mapToLong(row -> row.number(1))
                .sum();
    }

    /** How far the server is behind its sources: zero if it is no replica, and empty while replication is stopped. */
    public static Optional<Duration> replicaLag(Instance instance) {
        long seconds = 0;
        for (TextRow channel : replicaStatus(instance)) {
            String behind = channel.get("Seconds_Behind_Source") + channel.get("Seconds_Behind_Master");
            if (behind.isEmpty()) {
                return Optional.empty();
            }
            seconds = Math.max(seconds, Long.parseLong(behind));
        }
        return Optional.of(Duration.ofSeconds(seconds));
    }

    /** A row for each source that the server replicates from, labelled in its product's and version's own words. */
    public static List<TextRow> replicaStatus(Instance instance) {
        return switch (instance.product()) {
            case TIDB -> List.of();
            case MARIADB -> instance.query("SHOW ALL SLAVES STATUS");
            case MYSQL -> instance.query(instance.facts().atLeast(8, 1) ? "SHOW REPLICA STATUS" : "SHOW SLAVE STATUS");
        };
    }
}
