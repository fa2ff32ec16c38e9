package io.syncdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.live.LiveStatus;
import io.syncdiff.testkit.Replication;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveCommandTest {
    @TempDir
    Path folder;

    @Test
    void exitStatusFollowsTheVerdict() {
        try (Replication pair = Replication.start(Servers.installations().get(0), ServerOptions.forTests(), true)) {
            Schema source = pair.newSchema(TwoSchemas.TABLE);
            Schema target = pair.copyOf(source);
            run("live", source, target, "--timeout=1m").exits(0).prints("holds up to");
            target.execute("DELETE FROM t WHERE id = 2");
            run("live", source, target, "--follow", "--metrics=0", "--timeout=1s")
                    .exits(1)
                    .prints("missing: ", ".t id=2");
            run("apply", source, target).exits(0);
            pair.pause();
            source.execute("DELETE FROM t");
            run("live", source, target, "--timeout=2s").exits(3);
        }
    }

    @Test
    void sourceWithoutALogAndBadFlagsAreBadUsage() {
        try (Schema schema = Servers.defaultServer().newSchema()) {
            run("live", schema, schema).exits(2).complains("log_bin on");
            run("live", schema, schema, "--follow", "--metrics=nowhere")
                    .exits(2)
                    .complains("--metrics");
            run("live", schema, schema, "--check-struct-only").exits(2).complains("compares rows");
        }
    }

    @Test
    @SuppressWarnings("try")
    void metricsAreServedOnLoopback() throws IOException {
        StringWriter said = new StringWriter();
        PrintWriter writer = new PrintWriter(said);
        LiveDisplay display = new LiveDisplay(new Terminal(writer, writer, false, Map.of(), prompt -> ""), true, false);
        try (LiveMetrics metrics = new LiveMetrics("0", display)) {
            display.status(new LiveStatus(0, 10, 20, 3, 1, Duration.ofMillis(1500), null, null));
            String url = said.toString().strip().replace("Metrics are at ", "");
            assertThat(url).startsWith("http://127.0.0.1:");
            try (InputStream page = URI.create(url).toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), UTF_8))
                        .contains("syncdiff_live_suspects 3", "syncdiff_live_differences 1")
                        .contains("syncdiff_live_stream_lag_seconds 1.5", "syncdiff_live_row_changes_total 20")
                        .doesNotContain("\nsyncdiff_live_target_lag_seconds");
            }
        }
    }

    private Outcome run(String command, Schema source, Schema target, String... flags) {
        Stream<String> common =
                Stream.of(command, source.endpoint().url(), target.endpoint().url(), "--output-dir=" + folder);
        return Outcome.of(Stream.concat(common, Stream.of(flags)).toArray(String[]::new));
    }
}
