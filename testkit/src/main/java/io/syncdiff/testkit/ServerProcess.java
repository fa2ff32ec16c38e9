package io.syncdiff.testkit;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of {@code mysqld} that does not outlive this JVM, even if the JVM is killed. */
final class ServerProcess {
    private static final Path SHELL = Path.of("/bin/sh");
    /** Its input is a pipe from this JVM, which ends when the JVM does. */
    private static final String WATCHDOG =
            "trap '' INT TERM HUP; read -r _; kill -9 \"$1\"; [ -z \"$2\" ] || rm -rf \"$2\"";

    private final Process server;
    private final @Nullable Process watchdog;

    ServerProcess(List<String> command, Path log, @Nullable Path temporaryFolder) throws IOException {
        server = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        String folder = temporaryFolder == null ? "" : temporaryFolder.toString();
        watchdog = Files.isExecutable(SHELL)
                ? new ProcessBuilder(SHELL.toString(), "-c", WATCHDOG, "watchdog", Long.toString(server.pid()), folder)
                        .redirectErrorStream(true)
                        .redirectOutput(Redirect.DISCARD)
                        .start()
                : null;
    }

    boolean isAlive() {
        return server.isAlive();
    }

    void end(boolean cleanly) {
        if (cleanly) server.destroy();
        else server.destroyForcibly();
        server.onExit().join();
        if (watchdog != null) watchdog.destroyForcibly().onExit().join();
    }
}
