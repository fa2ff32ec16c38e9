package io.syncdiff.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to run a server.
 *
 * @param arguments {@code mysqld} options; of two that conflict, the later wins
 * @param keptIn the folder that keeps the data after the server is closed, or null for a temporary one
 */
public record ServerOptions(
        List<String> arguments, @Nullable Path keptIn) {
    public ServerOptions {
        arguments = List.copyOf(arguments);
    }

    /** The server's own defaults, but for utf8mb4, no binary log and no waiting for the disk. */
    public static ServerOptions stock() {
        return new ServerOptions(
                List.of(
                        "--character-set-server=utf8mb4",
                        "--skip-log-bin",
                        "--innodb-flush-log-at-trx-commit=2",
                        "--innodb-doublewrite=0",
                        "--loose-innodb-flush-method=nosync",
                        "--loose-innodb-use-native-aio=0"),
                null);
    }

    /** Small and quick to start. */
    public static ServerOptions forTests() {
        return stock().with(
                        "--performance-schema=OFF",
                        "--innodb-buffer-pool-size=96M",
                        "--innodb-buffer-pool-load-at-startup=0",
                        "--innodb-buffer-pool-dump-at-shutdown=0",
                        "--loose-innodb-log-writer-threads=OFF",
                        "--max-connections=300");
    }

    /** Adds {@code mysqld} options such as {@code --max-allowed-packet=1M}. */
    public ServerOptions with(String... more) {
        return new ServerOptions(
                Stream.concat(arguments.stream(), Stream.of(more)).toList(), keptIn);
    }

    /** Turns on a row-based binary log. */
    public ServerOptions withBinlog() {
        List<String> others =
                arguments.stream().filter(a -> !a.equals("--skip-log-bin")).toList();
        return new ServerOptions(others, keptIn).with("--log-bin=binlog", "--binlog-format=ROW", "--sync-binlog=0");
    }

    /** Serves TLS with the given PEM files. */
    public ServerOptions withTls(Path ca, Path certificate, Path key) {
        return with("--ssl-ca=" + ca, "--ssl-cert=" + certificate, "--ssl-key=" + key);
    }

    /** Keeps the data in {@code folder}, where a later server finds it again. */
    public ServerOptions keptIn(Path folder) {
        return new ServerOptions(arguments, folder.toAbsolutePath());
    }
}
