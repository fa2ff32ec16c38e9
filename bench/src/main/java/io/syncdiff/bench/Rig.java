package io.syncdiff.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Loader;
import io.syncdiff.testkit.Installation;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** A source and a target server with stock settings, their data on disk and a buffer pool that holds a workload. */
final class Rig implements AutoCloseable {
    final Settings settings;
    /** As {@code --server} names it. */
    final String name;

    final Server source;
    final Server target;
    private final Path folder;

    Rig(Settings settings, String name) throws IOException {
        this.settings = settings;
        this.name = name;
        Installation installation = Servers.installation(name);
        folder = settings.keep == null ? settings.out.resolve("servers") : settings.keep;
        ServerOptions options = options(settings);
        Files.createDirectories(settings.out);
        source = installation.start(options.keptIn(folder.resolve(name + "-source")));
        target = installation.start(options.keptIn(folder.resolve(name + "-target")));
    }

    static ServerOptions options(Settings settings) {
        return ServerOptions.stock()
                .with(
                        "--innodb-buffer-pool-size=" + settings.bufferPool,
                        "--innodb-buffer-pool-load-at-startup=0",
                        "--loose-innodb-log-file-size=256M",
                        "--loose-innodb-redo-log-capacity=512M");
    }

    /** Loads both servers at once. */
    void load(List<Dataset> datasets) {
        CompletableFuture<Void> sourceSide =
                CompletableFuture.runAsync(() -> load(source, datasets, new Loader(source)::loadSource));
        load(target, datasets, new Loader(target)::loadTarget);
        sourceSide.join();
    }

    private static void load(Server server, List<Dataset> datasets, Predicate<Dataset> loader) {
        boolean written = false;
        for (Dataset data : datasets) {
            if (loader.test(data)) {
                written = true;
                System.err.println("loaded a side of " + data.targetSchema());
            }
        }
        if (written) {
            // A clean shutdown writes out every dirty page, so that no flushing competes with the timed runs.
            server.stop();
            server.start();
        }
    }

    /** The data set, reached directly. */
    Job job(Dataset data) {
        return new Job(data, source.endpoint(), target.endpoint(), settings);
    }

    /** All that both servers have sent and received, by their own count. */
    long bytesOnWire() {
        return List.of(source, target).stream()
                .flatMap(server ->
                        server
                                .query("SHOW GLOBAL STATUS WHERE Variable_name IN ('Bytes_sent', 'Bytes_received')")
                                .stream())
                .mapToLong(row -> Long.parseLong(row.get(1)))
                .sum();
    }

    /** A line on the conditions of the measurement. */
    String conditions() {
        return "Two servers of version %s and the client share %d cores. Medians of %d interleaved rounds."
                .formatted(
                        source.queryValue("SELECT VERSION()"),
                        Runtime.getRuntime().availableProcessors(),
                        settings.rounds);
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Override
    public void close() throws IOException {
        source.close();
        target.close();
        if (settings.keep == null) delete(folder);
    }
}
