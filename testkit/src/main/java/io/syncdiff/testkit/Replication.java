package io.syncdiff.testkit;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;

/** Two servers of the caller's own, of which one replicates from the other. Both log all their changes. */
public record Replication(Server source, Server replica, boolean gtids) implements AutoCloseable {
    /** Starts both. Without GTIDs the replica goes by file and offset. */
    public static Replication start(Installation installation, ServerOptions options, boolean gtids) {
        ServerOptions logged = options.withBinlog()
                .with(
                        "--log-slave-updates",
                        "--relay-log=relay",
                        "--loose-gtid-mode=" + (gtids ? "ON" : "OFF"),
                        "--loose-enforce-gtid-consistency=ON");
        CompletableFuture<Server> replica = CompletableFuture.supplyAsync(() -> installation.start(logged));
        Replication pair = new Replication(installation.start(logged), replica.join(), gtids);
        Endpoint from = pair.source.endpoint();
        String how = !gtids ? "" : pair.isMaria() ? ", MASTER_USE_GTID = slave_pos" : ", MASTER_AUTO_POSITION = 1";
        pair.onReplica(
                "CHANGE MASTER TO MASTER_HOST = '%s', MASTER_PORT = %d, MASTER_USER = '%s', MASTER_PASSWORD = '%s'"
                                .formatted(Endpoint.HOST, from.port(), from.user(), from.password())
                        + ", MASTER_SSL = 0, MASTER_CONNECT_RETRY = 1"
                        + (!gtids && pair.isMaria() ? ", MASTER_USE_GTID = no" : how)
                        + (pair.isRenamed() ? ", GET_MASTER_PUBLIC_KEY = 1" : "") + "; START SLAVE");
        return pair;
    }

    /** Creates a schema on the source, runs scripts in it, and waits until the replica has it all. */
    public Schema newSchema(String... scripts) {
        Schema schema = source.newSchema();
        schema.execute(scripts);
        awaitApplied();
        return schema;
    }

    /** The replica's copy of a schema. */
    public Schema copyOf(Schema schema) {
        return new Schema(replica, schema.name());
    }

    /** Makes the replica apply each transaction so many seconds late, and sets it going. */
    public void delay(int seconds) {
        onReplica("STOP SLAVE; CHANGE MASTER TO MASTER_DELAY = " + seconds + "; START SLAVE");
    }

    /** Stops the replica until {@link #resume}. */
    public void pause() {
        onReplica("STOP SLAVE");
    }

    public void resume() {
        onReplica("START SLAVE");
    }

    /** Commits one transaction on the source, which the replica passes over. Nothing else may write meanwhile. */
    public void skip(Schema schema, String transaction) {
        awaitApplied();
        pause();
        String before = gtids && !isMaria() ? source.queryValue("SELECT @@global.gtid_executed") : "";
        schema.execute(transaction);
        if (gtids && !isMaria()) {
            String gtid = source.queryValue("SELECT GTID_SUBTRACT(@@global.gtid_executed, '" + before + "')");
            replica.execute("SET gtid_next = '" + gtid + "'; BEGIN; COMMIT; SET gtid_next = AUTOMATIC");
        } else {
            onReplica("SET GLOBAL sql_SLAVE_skip_counter = 1");
        }
        resume();
    }

    /** Waits until the replica has applied all that the source has logged. */
    public void awaitApplied() {
        var end = source.query(isRenamed() ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS")
                .get(0);
        Poll.until("the replica has caught up", () -> {
            try (Connection connection = replica.connect();
                    Statement statement = connection.createStatement();
                    ResultSet status = statement.executeQuery(spelt("SHOW SLAVE STATUS"))) {
                status.next();
                if (!status.getString("Last_SQL_Error").isEmpty()) {
                    throw new AssertionError(status.getString("Last_SQL_Error"));
                }
                return status.getString(spelt("Relay_MASTER_Log_File")).equals(end.get(0))
                        && status.getLong(spelt("Exec_MASTER_Log_Pos")) >= Long.parseLong(end.get(1));
            }
        });
    }

    @Override
    public void close() {
        replica.close();
        source.close();
    }

    private void onReplica(String sql) {
        replica.execute(spelt(sql));
    }

    private String spelt(String sql) {
        return isRenamed()
                ? sql.replace("CHANGE MASTER", "CHANGE REPLICATION SOURCE")
                        .replace("MASTER", "SOURCE")
                        .replace("SLAVE", "REPLICA")
                : sql;
    }

    private boolean isMaria() {
        return source.flavor() == Flavor.MARIA;
    }

    private boolean isRenamed() {
        return source.flavor() == Flavor.MYSQL8 || source.flavor() == Flavor.MYSQL9;
    }
}
