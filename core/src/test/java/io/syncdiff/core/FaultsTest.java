package io.syncdiff.core;

import static io.syncdiff.core.Shop.DIGEST;
import static io.syncdiff.core.Shop.READS_ORDERS;
import static io.syncdiff.core.Shop.ROW_STREAM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.FaultRule;
import io.syncdiff.testkit.Poll;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import io.syncdiff.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Broken connections, statements and servers cost time or a verdict, and never give a wrong one. */
class FaultsTest {
    private static final Duration IMPATIENT = Duration.ofSeconds(1);

    @AutoClose
    private final Shop shop = Shop.open();

    private final Sides sides = shop.sides();

    @TempDir
    Path output;

    @Test
    void cutAtAnyStatementIsRiddenOut() {
        shop.drifted();
        var truth = Oracle.read(sides);
        for (int n = 0; ; n++) {
            // Whether the server can be reached at all is settled at once, by the statements before the catalog's.
            FaultRule cut = shop.source()
                    .on("information_schema|`orders`|`stock`")
                    .skip(n)
                    .times(1)
                    .cut();
            Agreement.check(Sides.run(shop.builder(2_000).threads(1)), truth);
            shop.source().clearRules();
            if (cut.hits() == 0) {
                assertThat(n).isGreaterThan(5);
                return;
            }
        }
    }

    @Test
    void refusalOfAnyStatementNeverGivesEqual() {
        sides.target().execute("UPDATE orders SET qty = 2 WHERE id = " + (Shop.ORDERS - 1));
        for (int n = 0; ; n++) {
            FaultRule refusal = shop.target().on("syncdiff").skip(n).times(1).rewrite(sql -> "SELECT refused");
            assertThat(verdictUnlessThrown(shop.builder(2_000).threads(1)))
                    .as("statement %d", n)
                    .isNotEqualTo(Optional.of(Verdict.EQUAL));
            shop.target().clearRules();
            if (refusal.hits() == 0) {
                assertThat(n).isGreaterThan(5);
                return;
            }
        }
    }

    private static Optional<Verdict> verdictUnlessThrown(DiffBuilder builder) {
        try {
            return Optional.of(Sides.run(builder).verdict());
        } catch (DiffException e) {
            return Optional.empty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void rowStreamCutHalfWayIsReadAgain(Side side) {
        shop.drifted();
        FaultRule cut = proxy(side).on(ROW_STREAM).times(2).cutAfter(2_000);
        Agreement.checkRepair(sides, shop.builder(1_000).outputFolder(output));
        assertThat(cut.hits()).isEqualTo(2);
    }

    @Test
    void stalledRowStreamIsReadAgain() {
        shop.drifted();
        FaultRule stall = shop.source().on(ROW_STREAM).times(1).stallAfter(2_000);
        Agreement.checkRepair(
                sides, shop.builder(1_000).statementTimeout(IMPATIENT).outputFolder(output));
        assertThat(stall.hits()).isOne();
    }

    @Test
    void digestThatTimesOutIsSplit() {
        shop.target().on(DIGEST).times(1).stall();
        DiffResult result = Sides.run(shop.builder(Shop.ORDERS * 2).statementTimeout(IMPATIENT));
        Agreement.check(result, Oracle.read(sides));
        List<String> digests = shop.target().statements().stream()
                .filter(DIGEST)
                .map(sql -> sql.substring(sql.indexOf("SELECT")))
                .toList();
        assertThat(digests).hasSizeGreaterThan(2).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource
    void rowsThatAreNeverReadWholeGetNoRepair(Side side) throws IOException {
        shop.drifted();
        var before = Oracle.read(sides).get("orders");
        FaultRule cut = proxy(side).on(ROW_STREAM).cutAfter(400);

        DiffResult result = Sides.run(shop.builder(1_000).retries(1).outputFolder(output));

        assertThat(cut.hits()).isBetween(2L, 100L);
        assertThat(sides.table(result, "orders").coverage().gaps()).isNotEmpty();
        assertThat(sides.table(result, "stock").counts().changed()).isOne();
        assertThat(Files.readString(output.resolve("summary.txt"))).contains("+1/-1");
        sides.applyFixFiles(result);
        var after = Oracle.read(sides).get("orders");
        assertThat(before.onlyInSource()).containsAll(after.onlyInSource());
        assertThat(before.onlyInTarget()).containsAll(after.onlyInTarget());
    }

    @Test
    void unreadableTableIsUnknownAndOthersGetTheirVerdict() {
        shop.source().on(READS_ORDERS).cut();
        try (Diff diff = shop.builder(1_000).retries(1).build()) {
            DiffResult result = diff.run();
            assertThat(sides.table(result, "orders").verdict()).isEqualTo(Verdict.UNKNOWN);
            assertThat(sides.table(result, "stock").verdict()).isEqualTo(Verdict.EQUAL);
            assertThatExceptionOfType(DiffException.class)
                    .isThrownBy(diff::equal)
                    .withMessageContaining("orders");
        }
    }

    @EachServer
    void killedQueryIsTriedAgain(Server server) {
        try (Shop own = Shop.on(ServerPair.of(server)).drifted()) {
            CompletableFuture<Void> killed = new CompletableFuture<>();
            own.target().on(DIGEST).times(1).run(digest -> {
                // The lock keeps the digest running until it is killed.
                Connection lock = Unchecked.get(own.sides().target()::connect);
                Unchecked.run(() -> lock.createStatement().execute("LOCK TABLES orders WRITE"));
                killed.completeAsync(() -> kill(server, digest.connectionId(), lock));
            });
            Agreement.check(Sides.run(own.builder(1_000)), Oracle.read(own.sides()));
            killed.join();
        }
    }

    private static Void kill(Server server, long id, Connection lock) {
        String waiting = "SELECT ID FROM information_schema.PROCESSLIST WHERE STATE LIKE '%lock' AND ID = " + id;
        Unchecked.run(() -> {
            try (lock) {
                Poll.until("the digest runs", () -> !server.query(waiting).isEmpty());
                server.execute("KILL QUERY " + id);
            }
        });
        return null;
    }

    @Test
    void serverRestartIsRiddenOut() {
        try (Server fragile = Servers.dedicated();
                Shop own = Shop.on(new ServerPair(Servers.defaultServer(), fragile))
                        .drifted()) {
            FaultRule restart = own.target().on(READS_ORDERS).skip(2).times(1).run(statement -> fragile.restart());
            Agreement.check(Sides.run(own.builder(300).retries(6)), Oracle.read(own.sides()));
            assertThat(restart.hits()).isOne();
        }
    }

    @Test
    void serverThatStaysDownLeavesNoVerdict() {
        shop.target().on(DIGEST).skip(2).times(1).run(statement -> shop.target().close());
        DiffResult result = Sides.run(shop.builder(300).retries(1).outputFolder(output));
        assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(Sides.fixFiles(result)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE orders ADD note INT DEFAULT 1",
                "ALTER TABLE orders MODIFY qty BIGINT",
                "ALTER TABLE orders DROP qty",
                "DROP TABLE orders"
            })
    void definitionChangedInMidRunLeavesNoVerdictAndNoRepair(String ddl) {
        sides.target().execute("DELETE FROM orders WHERE id = 1");
        shop.target()
                .on(DIGEST)
                .skip(2)
                .times(1)
                .run(statement -> sides.target().execute(ddl));
        DiffResult result = Sides.run(shop.builder(300).threads(1).outputFolder(output));
        TableResult orders = sides.table(result, "orders");
        assertThat(orders.dataVerdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(orders.coverage().gaps()).isNotEmpty();
        assertThat(Sides.fixFiles(result)).isEmpty();
        assertThat(sides.table(result, "stock").verdict()).isEqualTo(Verdict.EQUAL);
    }

    @Test
    void rowThatKeepsMovingGetsNoRepair() {
        shop.source()
                .on(READS_ORDERS)
                .run(statement -> sides.source().execute("UPDATE orders SET qty = qty + 1 WHERE id = 5"));
        DiffResult result = Sides.run(shop.builder(1_000).outputFolder(output));
        assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(result.counts().unsettled()).isOne();
        assertThat(Sides.fixFiles(result)).isEmpty();
    }

    private FaultProxy proxy(Side side) {
        return side == Side.SOURCE ? shop.source() : shop.target();
    }
}
