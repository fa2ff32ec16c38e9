package io.syncdiff.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    @EachServer
    void dumpLoadsIntoAnotherSchemaWithTheStockClient(Server server, @TempDir Path folder) {
        try (Schema from = server.newSchema();
                Schema to = server.newSchema()) {
            from.execute("CREATE TABLE t (id INT, v TEXT); INSERT INTO t VALUES (1, 'größe'), (2, NULL);\n");
            server.dump(folder.resolve("dump.sql"), from.name());
            to.runClient(folder.resolve("dump.sql")).requireSuccess();
            assertThat(to.query("SELECT * FROM t")).containsExactly(List.of("1", "größe"), List.of("2", "NULL"));
        }
    }

    @EachServer
    void accountHasOnlyItsGrantsAndGetsThroughTheProxy(Server server) throws Exception {
        try (Schema schema = server.newSchema();
                FaultProxy proxy = server.newProxy()) {
            schema.execute("CREATE TABLE t (id INT)");
            Endpoint reader = server.newAccount("SELECT ON " + schema.name() + ".*");
            try (Connection connection =
                            reader.in(schema.name()).via(proxy).dataSource().getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("SELECT * FROM t");
                assertThatThrownBy(() -> statement.execute("DELETE FROM t")).hasMessageContaining("denied");
            }
            assertThat(proxy.statements()).containsSubsequence("SELECT * FROM t", "DELETE FROM t");
        }
    }

    @Test
    void errorLateInAScriptIsThrown() {
        assertThatThrownBy(() -> Servers.defaultServer().execute("SELECT 1; SELECT nothing"))
                .hasMessageContaining("nothing");
    }

    @Test
    void dedicatedServerHasItsOptionsAndKeepsItsDataThroughAKill() {
        ServerOptions options = ServerOptions.forTests().withBinlog().with("--max-allowed-packet=2M");
        try (Server server = Servers.installations().get(0).start(options)) {
            Schema schema = server.newSchema();
            schema.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (7)");
            server.restart();
            assertThat(schema.query("SELECT id, @@log_bin, @@max_allowed_packet FROM t"))
                    .containsExactly(List.of("7", "1", "2097152"));
            String identity = "SHOW VARIABLES WHERE Variable_name IN ('server_id', 'server_uuid')";
            assertThat(server.query(identity))
                    .doesNotContainAnyElementsOf(Servers.defaultServer().query(identity));
        }
    }

    @Test
    void serverThatCannotStartShowsItsLog() {
        assertThatThrownBy(() -> Servers.dedicated("--no-such-option")).hasMessageContaining("no-such-option");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void embeddedServerRuns() {
        try (Server server = Servers.installation("embedded").start()) {
            assertThat(server.queryValue("SELECT VERSION()")).startsWith("11.4.5-MariaDB");
        }
    }

    @Test
    void unknownServerNameIsRefused() {
        assertThatThrownBy(() -> Servers.installation("mysql4")).hasMessageContaining("mysql57");
    }
}
