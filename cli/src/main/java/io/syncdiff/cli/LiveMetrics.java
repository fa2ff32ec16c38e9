package io.syncdiff.cli;

import com.google.common.net.HostAndPort;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.syncdiff.core.config.ConfigException;
import io.syncdiff.live.LiveStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves a live run's status to Prometheus. The metrics hold no names or values, and one that is unknown is left out. */
final class LiveMetrics implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    static final String DEFAULT = LOOPBACK + ":9464";

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final LiveDisplay display;
    private final HTTPServer server;

    LiveMetrics(@Nullable String address, LiveDisplay display) {
        this.display = display;
        gauge("suspects", "Rows that are neither equal nor confirmed different yet.", LiveStatus::suspects);
        gauge("differences", "Rows that are confirmed different now.", LiveStatus::differences);
        gauge("tables_to_scan", "Tables that are being scanned or wait for it.", LiveStatus::tablesToScan);
        gauge("stream_lag_seconds", "Age of the last transaction when it was read.", now -> seconds(now.streamLag()));
        gauge("target_lag_seconds", "How long the target has been behind.", now -> seconds(now.targetLag()));
        gauge(
                "verified_timestamp_seconds",
                "The time up to which all rows are settled.",
                now -> now.verified() == null ? null : now.verified().time().getEpochSecond());
        counter("row_changes", "Changes of rows that the logs have brought.", LiveStatus::rowChanges);
        counter("scanned_rows", "Rows that scans have read.", LiveStatus::scannedRows);
        String given = Objects.requireNonNullElse(address, DEFAULT);
        try {
            HostAndPort where = HostAndPort.fromString(given.matches("\\d+") ? ":" + given : given);
            where = HostAndPort.fromParts(where.getHost().isEmpty() ? LOOPBACK : where.getHost(), where.getPort());
            server = HTTPServer.builder()
                    .hostname(where.getHost())
                    .port(where.getPort())
                    .registry(registry)
                    .buildAndStart();
            display.notice(
                    "Metrics are at http://" + HostAndPort.fromParts(where.getHost(), server.getPort()) + "/metrics");
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new ConfigException(
                    "Cannot serve metrics at " + given + ". Give --metrics a free port, HOST:PORT, or off.", e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private void gauge(String name, String help, Function<LiveStatus, @Nullable Number> value) {
        GaugeWithCallback.builder()
                .name("syncdiff_live_" + name)
                .help(help)
                .callback(sink -> read(value).ifPresent(number -> sink.call(number.doubleValue())))
                .register(registry);
    }

    private void counter(String name, String help, Function<LiveStatus, @Nullable Number> value) {
        CounterWithCallback.builder()
                .name("syncdiff_live_" + name + "_total")
                .help(help)
                .callback(sink -> read(value).ifPresent(number -> sink.call(number.doubleValue())))
                .register(registry);
    }

    private Optional<Number> read(Function<LiveStatus, @Nullable Number> value) {
        return Optional.ofNullable(display.last()).map(value);
    }

    private static @Nullable Double seconds(@Nullable Duration duration) {
        return duration == null ? null : duration.toMillis() / 1000.0;
    }
}
