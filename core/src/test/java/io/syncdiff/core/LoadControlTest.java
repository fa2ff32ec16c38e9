package io.syncdiff.core;

import static io.syncdiff.core.Shop.DIGEST;
import static io.syncdiff.core.Shop.READS_ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Poll;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import io.syncdiff.testkit.Unchecked;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadControlTest {
    /** The position of that column in SHOW SLAVE STATUS. */
    private static final int SECONDS_BEHIND = 32;

    @AutoClose
    private final Shop shop = Shop.open();

    private final Server server = Servers.defaultServer();

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void connectionsStayUnderTheCap(int cap) {
        shop.drifted().source().delay(Duration.ofMillis(2));
        Agreement.check(Sides.run(shop.builder(100).threads(8).maxConnections(cap)), Oracle.read(shop.sides()));
        assertThat(shop.source().peakConnections()).isBetween(1, cap);
        assertThat(shop.target().peakConnections()).isBetween(1, cap);
    }

    @Test
    void twoSchemasOnOneServerShareItsCap() {
        FaultProxy proxy = shop.drifted().source();
        DiffBuilder builder = shop.sides().builder(proxy.endpoint(), proxy.endpoint());
        Agreement.check(Sides.run(builder.threads(8).maxConnections(1)), Oracle.read(shop.sides()));
        assertThat(proxy.peakConnections()).isOne();
    }

    @Test
    void rateLimitHoldsRowsBackUntilTheDeadlineEndsTheRun() {
        DiffResult result = Sides.run(shop.builder(0).maxRowsPerSecond(100).deadline(Duration.ofSeconds(2)));
        assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(result.reasons()).anyMatch(reason -> reason.contains("deadline"));
        assertThat(result.counts().sourceRows()).isLessThan(Shop.ORDERS / 3);
    }

    @Test
    void runStopsAfterSoManyDifferences() {
        DiffResult result = Sides.run(shop.drifted().builder(100).threads(1).maxDifferences(3));
        assertThat(result.verdict()).isEqualTo(Verdict.DIFFERENT);
        assertThat(result.counts().differences()).isBetween(3L, 10L);
        assertThat(result.counts().sourceRows()).isLessThan(Shop.ORDERS / 2);
    }

    @Test
    void equalStopsAtTheFirstDifference() {
        shop.sides().target().execute("UPDATE orders SET qty = 2");
        try (Diff diff = shop.builder(100).threads(1).build()) {
            assertThat(diff.equal()).isFalse();
            long stopped = shop.source().bytesToClient();
            shop.source().resetCounters();
            diff.run();
            assertThat(stopped).isLessThan(shop.source().bytesToClient() / 4);
        }
    }

    @Test
    void cancellingStopsTheStatementOnTheServer() {
        shop.target().on(DIGEST).rewrite(sql -> sql.replaceFirst("(?s)SELECT.*", "SELECT SLEEP(100)"));
        try (Diff diff = shop.builder(0).build()) {
            CompletableFuture<DiffResult> run = CompletableFuture.supplyAsync(diff::run);
            Poll.until("a digest runs", () -> sessionsIn("User sleep") > 0);
            diff.cancel();
            assertThat(run.join().verdict()).isEqualTo(Verdict.UNKNOWN);
        }
        assertThat(shop.target().statements()).anyMatch(sql -> sql.contains("KILL QUERY"));
        Poll.until("the digest has ended", () -> sessionsIn("User sleep") == 0);
    }

    @Test
    void pausesWhileTheServerIsBusy() throws SQLException {
        try (Connection holder = server.connect()) {
            holder.createStatement().execute("DO GET_LOCK('busy', 0)");
            for (int i = 0; i < 12; i++) new Thread(() -> server.execute("DO GET_LOCK('busy', 100)")).start();
            Poll.until("the server is busy", () -> sessionsIn("User lock") == 12);
            pausesUntil(shop, shop.builder(0).maxThreadsRunning(10), holder::close);
        }
    }

    @Test
    void pausesWhileAReplicaLags() {
        try (Server primary =
                        server.installation().start(ServerOptions.forTests().withBinlog());
                Server replica = Servers.dedicated();
                Shop own = Shop.on(new ServerPair(server, replica))) {
            Endpoint from = primary.endpoint();
            replica.execute(inDialect("CHANGE MASTER TO MASTER_HOST = '%s', MASTER_PORT = %d, MASTER_DELAY = 3600,"
                            .formatted(Endpoint.HOST, from.port())
                    + " MASTER_SSL = 0, MASTER_USER = '%s', MASTER_PASSWORD = '%s'; START SLAVE"
                            .formatted(from.user(), from.password())));
            primary.execute("SET timestamp = UNIX_TIMESTAMP() - 600; CREATE DATABASE held_back");
            Poll.until(
                    "the replica lags",
                    () -> Long.parseLong(Objects.toString(
                                    replica.query(inDialect("SHOW SLAVE STATUS"))
                                            .get(0)
                                            .get(SECONDS_BEHIND),
                                    "0"))
                            > 1);
            pausesUntil(
                    own,
                    own.builder(0).maxReplicaLag(Duration.ofSeconds(1)),
                    () -> replica.execute(inDialect("STOP SLAVE; CHANGE MASTER TO MASTER_DELAY = 0; START SLAVE")));
        }
    }

    private String inDialect(String sql) {
        if (server.flavor() == Flavor.MARIA || server.flavor() == Flavor.MYSQL57) return sql;
        return sql.replace("MASTER TO", "REPLICATION SOURCE TO")
                .replace("MASTER", "SOURCE")
                .replace("SLAVE", "REPLICA");
    }

    private static void pausesUntil(Shop shop, DiffBuilder limited, Unchecked.Action relief) {
        List<String> notices = new CopyOnWriteArrayList<>();
        limited.listener(new DiffListener() {
            @Override
            public void notice(String message) {
                notices.add(message);
            }
        });
        CompletableFuture<DiffResult> run = CompletableFuture.supplyAsync(() -> Sides.run(limited));
        Poll.until("the run pauses", () -> run.isDone() || !notices.isEmpty());
        assertThat(shop.target().statements()).noneMatch(READS_ORDERS);
        Unchecked.run(relief);
        run.join().requireEqual();
    }

    private long sessionsIn(String state) {
        return server.queryLong("SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE STATE = '" + state + "'");
    }
}
