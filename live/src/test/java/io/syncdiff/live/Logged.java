package io.syncdiff.live;

import io.syncdiff.core.Database;
import io.syncdiff.live.stream.Position;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Installation;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.Servers;
import io.syncdiff.testkit.SqlRunner;
import java.util.List;
import java.util.stream.Stream;

/** Servers with a binary log and GTIDs, shared by the module's tests. */
public final class Logged {
    public static final ServerOptions OPTIONS = ServerOptions.forTests()
            .withBinlog()
            .with(
                    "--log-slave-updates",
                    "--loose-gtid-mode=ON",
                    "--loose-enforce-gtid-consistency=ON",
                    "--max-allowed-packet=64M");

    private Logged() {}

    public static Server on(Installation installation) {
        return Servers.shared(installation, 1, OPTIONS);
    }

    public static Server first() {
        return on(Servers.installations().get(0));
    }

    public static Stream<Server> each() {
        return Servers.installations().stream().map(Logged::on);
    }

    /** MySQL 8 and later. */
    public static boolean isModern(Server server) {
        return server.flavor() == Flavor.MYSQL8 || server.flavor() == Flavor.MYSQL9;
    }

    public static Database database(SqlRunner runner) {
        return Database.of(runner.endpoint().url());
    }

    public static Position end(Server server) {
        List<String> status = server.query(isModern(server) ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS")
                .get(0);
        return Position.parse(status.get(0) + ":" + status.get(1));
    }

    public static Position gtids(Server server) {
        return Position.parse(server.queryValue(
                server.flavor() == Flavor.MARIA ? "SELECT @@gtid_binlog_pos" : "SELECT @@global.gtid_executed"));
    }

    /** Runs something while a global variable has another value. */
    public static void with(Server server, String variable, String value, Runnable action) {
        String before = server.queryValue("SELECT @@global." + variable);
        server.execute("SET GLOBAL " + variable + " = " + value);
        try {
            action.run();
        } finally {
            server.execute("SET GLOBAL " + variable + " = " + (before.matches("\\d+") ? before : "'" + before + "'"));
        }
    }
}
