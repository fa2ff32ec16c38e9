package io.syncdiff.live.stream;

import static io.syncdiff.live.stream.Streams.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.syncdiff.core.Database;
import io.syncdiff.live.EachLog;
import io.syncdiff.live.Logged;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Starting, stopping, pausing and reconnecting. */
class ResumingTest {
    @EachLog
    void streamRunsBetweenTwoPositionsOfEitherKind(Server server) {
        try (Schema schema = server.newSchema()) {
            schema.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)");
            List<Position> starts = List.of(Logged.gtids(server), Logged.end(server));
            schema.execute("INSERT INTO t VALUES (2); FLUSH BINARY LOGS; INSERT INTO t VALUES (3)");
            List<Position> stops = List.of(Logged.gtids(server), Logged.end(server));
            schema.execute("INSERT INTO t VALUES (4)");
            for (int kind = 0; kind < 2; kind++) {
                try (ChangeStream stream = Streams.on(schema)
                        .from(starts.get(kind).toString())
                        .until(stops.get(kind))
                        .open()) {
                    List<ChangeEvent> events = new ArrayList<>();
                    for (List<ChangeEvent> batch = stream.next(); !batch.isEmpty(); batch = stream.next()) {
                        events.addAll(batch);
                    }
                    assertThat(shown(events)).containsExactly(">{id=2}", ">{id=3}");
                    assertThat(stream.position()).isEqualTo(stops.get(kind));
                }
            }
        }
    }

    @EachLog
    void taggedGtidsAreCountedAndResumedFrom(Server server) {
        assumeTrue(Logged.isModern(server));
        try (Schema schema = server.newSchema()) {
            schema.execute("CREATE TABLE t (id INT)");
            List<ChangeEvent> events =
                    Streams.of(schema, "SET gtid_next = 'AUTOMATIC:Night'", "INSERT INTO t VALUES (1)");
            Position after = Streams.only(ChangeEvent.Reached.class, events)
                    .get(0)
                    .bookmark()
                    .position();
            assertThat(after).isEqualTo(Logged.gtids(server)).asString().contains(":night:1");
            assertThat(shown(Streams.of(Streams.on(schema).from(after), schema, "INSERT INTO t VALUES (2)")))
                    .containsExactly(">{id=2}");
        }
    }

    @EachLog
    void twoStreamsDoNotDisplaceEachOther(Server server) {
        try (Schema schema = server.newSchema();
                ChangeStream one =
                        Streams.on(schema).reconnectFor(Duration.ZERO).open();
                ChangeStream two = Streams.on(schema)
                        .from("current")
                        .reconnectFor(Duration.ZERO)
                        .open()) {
            schema.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)");
            assertThat(shown(Streams.drain(one, server))).containsExactly(">{id=1}");
            assertThat(shown(Streams.drain(two, server))).containsExactly(">{id=1}");
        }
    }

    @EachLog
    void throttlingHaltsRowsButNotHeartbeatsAndClosingEndsTheWait(Server server) {
        AtomicBoolean halt = new AtomicBoolean(true);
        try (Schema schema = server.newSchema()) {
            ChangeStream stream = Streams.on(schema).throttle(halt::get).open();
            schema.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)");
            assertThat(stream.next())
                    .singleElement()
                    .matches(event -> event instanceof ChangeEvent.Heartbeat beat && beat.throttled());
            halt.set(false);
            assertThat(shown(Streams.drain(stream, server))).containsExactly(">{id=1}");
            CompletableFuture<Void> reading = CompletableFuture.runAsync(() -> {
                while (!stream.next().isEmpty()) {}
            });
            stream.close();
            assertThat(reading).succeedsWithin(Duration.ofSeconds(30));
        }
    }

    @EachLog
    void transactionThatIsCutOffComesAgainWholeOrFailsAtItsStart(Server server) throws Exception {
        try (Schema schema = server.newSchema()) {
            schema.execute("CREATE TABLE t (id INT, b LONGBLOB)");
            Position start = Logged.gtids(server);
            try (CuttingRelay relay = new CuttingRelay(server.endpoint().port(), 500_000)) {
                schema.execute("BEGIN;" + "INSERT INTO t VALUES (1, REPEAT('x', 200000));".repeat(4) + "COMMIT");
                ChangeStreamBuilder builder = ChangeStream.of(Database.at("127.0.0.1", relay.port())
                                .user(server.endpoint().user())
                                .password(server.endpoint().password()))
                        .rules(StreamRule.matching(schema.name(), "*"))
                        .from(start);
                relay.arm();
                assertThat(Streams.kinds(Streams.of(builder, schema)))
                        .isEqualTo("Begin Columns Rows Rows Begin Rows Rows Rows Rows Reached Commit");
                relay.arm();
                assertThatThrownBy(() -> Streams.of(builder.reconnectFor(Duration.ZERO), schema))
                        .hasMessageContaining("last safe position is " + start);
            }
        }
    }

    @EachLog
    void nothingIsLostWhenTheServerIsKilledAndTableIdsAreReused(Server shared) {
        // This server has no GTIDs if it is a MySQL, and no checksums.
        try (Server server =
                shared.installation().start(Logged.OPTIONS.with("--loose-gtid-mode=OFF", "--binlog-checksum=NONE"))) {
            Schema schema = server.newSchema();
            schema.execute("CREATE TABLE a (x INT); CREATE TABLE b (y TEXT)");
            server.restart();
            try (ChangeStream stream = Streams.on(schema).open()) {
                schema.execute("INSERT INTO a VALUES (1)");
                assertThat(shown(Streams.drain(stream, server))).containsExactly(">{x=1}");
                server.restart();
                schema.execute("INSERT INTO b VALUES ('2'); INSERT INTO a VALUES (3)");
                assertThat(shown(Streams.drain(stream, server))).containsExactly(">{y=2}", ">{x=3}");
            }
        }
    }
}
