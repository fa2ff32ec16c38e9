package io.syncdiff.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

class VisibilityTest {
    /** Read in between, the row would be equal in its old state, and the target's lack of the change would be missed. */
    @EachLog
    void commitThatIsLoggedButNotYetVisibleKeepsItsRowInDoubt(Server shared) {
        assumeTrue(shared.flavor() != Flavor.MYSQL9, "it tells as MySQL 8 does");
        boolean gtids = shared.flavor() != Flavor.MYSQL57;
        String role = Logged.isModern(shared) ? "source" : "master";
        String setting = "SET GLOBAL rpl_semi_sync_" + role;
        Path plugins = shared.installation().home().resolve("lib/plugin");
        ServerOptions options =
                Logged.OPTIONS.with("--loose-gtid-mode=" + (gtids ? "ON" : "OFF"), "--plugin-dir=" + plugins);
        try (Server server = shared.installation().start(options)) {
            if (server.flavor() != Flavor.MARIA) {
                server.execute("INSTALL PLUGIN rpl_semi_sync_%1$s SONAME 'semisync_%1$s.so'".formatted(role));
            }
            Schema source = server.newSchema();
            Schema target = server.newSchema();
            String table = "CREATE TABLE t (id INT PRIMARY KEY, v INT); INSERT INTO t VALUES (1, 0)";
            source.execute(table);
            target.execute(table);
            try (Following run =
                    Following.settled(LiveDiff.of(Runs.between(source, target)).grace(Duration.ZERO))) {
                // With no replica to acknowledge it, a commit stays hidden until this is turned off.
                server.execute(
                        setting + "_wait_point = AFTER_SYNC", setting + "_timeout = 60000", setting + "_enabled = ON");
                CompletableFuture<Void> commit = CompletableFuture.runAsync(() -> source.execute("UPDATE t SET v = 1"));
                run.await("the change is streamed", status -> status.rowChanges() == 1);
                Instant pastTheMargin = Instant.now().plusMillis(2500);
                LiveStatus hidden =
                        run.await("time has passed", status -> Instant.now().isAfter(pastTheMargin));
                assertThat(source.queryLong("SELECT v FROM t")).isZero();
                assertThat(hidden.suspects()).isEqualTo(1);

                server.execute(setting + "_enabled = OFF");
                commit.join();
                run.await("the row is confirmed", status -> status.differences() == 1);
            }
        }
    }
}
