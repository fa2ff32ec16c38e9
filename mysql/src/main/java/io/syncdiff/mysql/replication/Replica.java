package io.syncdiff.mysql.replication;

import io.syncdiff.model.DiffException;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.ServerLoad;
import io.syncdiff.mysql.TextRow;
import java.util.List;

/** What a server has applied by its own replication. */
public final class Replica {
    private final Instance instance;
    private volatile boolean refused;

    /**
     * Replication from one source.
     *
     * @param sourceId the source's {@code server_id}
     * @param sourceUuid its {@code server_uuid}; empty on MariaDB, which has none
     * @param file with {@code offset}, the place in the source's log up to which all is applied; may be empty
     * @param running whether it both receives and applies
     */
    public record Channel(long sourceId, String sourceUuid, String file, long offset, boolean running) {}

    public Replica(Instance instance) {
        this.instance = instance;
    }

    /** None for a server that is no replica, and for an account that may not ask; see {@link #isRefused}. */
    public List<Channel> channels() {
        if (refused) {
            return List.of();
        }
        boolean renamed =
                instance.product() == Product.MYSQL && instance.facts().atLeast(8, 1);
        try {
            return ServerLoad.replicaStatus(instance).stream()
                    .map(row -> renamed ? channel(row, "Source", "Replica") : channel(row, "Master", "Slave"))
                    .toList();
        } catch (DiffException e) {
            if (e.code() != DiffException.Code.ACCESS_DENIED) {
                throw e;
            }
            refused = true;
            return List.of();
        }
    }

    /** Whether the account turned out to lack {@link #privilege()}. */
    public boolean isRefused() {
        return refused;
    }

    /** The privilege that {@link #channels()} needs. */
    public String privilege() {
        return instance.product() == Product.MARIADB ? "SLAVE MONITOR" : "REPLICATION CLIENT";
    }

    /** The GTIDs that are applied and visible, in the spelling of this server's product. */
    public String gtids() {
        return switch (instance.product()) {
            case MYSQL -> instance.query("SELECT @@global.gtid_executed").get(0).get(0);
            case MARIADB ->
                instance.query("SELECT @@global.gtid_slave_pos").get(0).get(0);
            case TIDB -> "";
        };
    }

    boolean replicates() {
        return !channels().isEmpty()
                || (refused
                        && instance.query("SHOW GLOBAL STATUS LIKE 'Slaves_running'").stream()
                                .anyMatch(row -> row.number(1) > 0));
    }

    private Channel channel(TextRow row, String source, String replica) {
        // MariaDB's parallel threads apply GTID domains out of order, and it then shows the furthest offset.
        boolean unordered = instance.product() == Product.MARIADB
                && !row.get("Using_Gtid").equals("No")
                && instance.query("SELECT @@slave_parallel_threads").get(0).number(0) > 0;
        return new Channel(
                Long.parseLong(row.get(source + "_Server_Id")),
                row.get(source + "_UUID"),
                unordered ? "" : row.get("Relay_" + source + "_Log_File"),
                Long.parseUnsignedLong(row.get("Exec_" + source + "_Log_Pos")),
                row.get(replica + "_IO_Running").equals("Yes")
                        && row.get(replica + "_SQL_Running").equals("Yes"));
    }
}
