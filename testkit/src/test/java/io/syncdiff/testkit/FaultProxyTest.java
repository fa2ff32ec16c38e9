package io.syncdiff.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
    private final FaultProxy proxy = Servers.defaultServer().newProxy();
    private final SqlRunner client = proxy::endpoint;

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    @Test
    void cutsOnlyTheChosenMatches() {
        FaultRule rule = proxy.on("select 42").skip(1).times(1).cut();
        assertThat(client.queryLong("SELECT 42")).isEqualTo(42);
        assertThatThrownBy(() -> client.queryLong("SELECT 42")).hasMessageContaining("link failure");
        assertThat(client.queryLong("SELECT 42")).isEqualTo(42);
        assertThat(rule.hits()).isOne();
    }

    @Test
    void cutsInTheMiddleOfAReply() {
        proxy.on("REPEAT").cutAfter(100_000);
        assertThatThrownBy(() -> client.query("SELECT REPEAT('x', 1000000)")).hasMessageContaining("unexpectedly lost");
        assertThat(proxy.bytesToClient()).isBetween(100_000L, 110_000L);
    }

    @Test
    void stalledReplyLeavesTheClientToTimeOut() throws SQLException {
        proxy.on("SELECT 42").stall();
        try (Connection connection = DriverManager.getConnection(proxy.jdbcUrl());
                Statement statement = connection.createStatement()) {
            connection.setNetworkTimeout(Runnable::run, 200);
            assertThatThrownBy(() -> statement.execute("SELECT 42")).hasRootCauseMessage("Read timed out");
        }
        Poll.until("the proxy lets go", () -> proxy.openConnections() == 0);
    }

    @Test
    void rewritesAStatementAndKnowsItsConnection() {
        AtomicLong id = new AtomicLong();
        proxy.on("whoami").run(exchange -> id.set(exchange.connectionId()));
        proxy.on("whoami").rewrite(sql -> sql.replace("whoami", "CONNECTION_ID()"));
        assertThat(client.queryLong("SELECT whoami")).isEqualTo(id.get());
    }

    @Test
    void delayedReplyArrivesWhole() {
        proxy.delay(Duration.ofMillis(10));
        assertThat(client.queryValue("SELECT REPEAT('x', 3000000)")).hasSize(3_000_000);
    }

    @Test
    void countsConnections() throws SQLException {
        try (Connection first = client.connect()) {
            client.execute("DO 1");
            assertThat(first.isValid(5)).isTrue();
        }
        Poll.until("both are closed", () -> proxy.openConnections() == 0);
        client.execute("DO 1");
        assertThat(proxy.connections()).isEqualTo(3);
        assertThat(proxy.peakConnections()).isEqualTo(2);
    }
}
