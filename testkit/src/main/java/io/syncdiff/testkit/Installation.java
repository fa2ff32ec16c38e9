package io.syncdiff.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs of one server version, under a folder that has {@code bin} or {@code sbin}. */
public record Installation(Path home, Flavor flavor, String version) {
    /** Options that shape the files, so the cached data directory and its copies must agree on them. */
    private static final List<String> SMALL_LOGS =
            List.of("--loose-innodb-log-file-size=16M", "--loose-innodb-redo-log-capacity=32M");

    static Optional<Installation> at(Path home) {
        return find(home, "mariadbd", "mysqld").map(server -> {
            String version = ProgramResult.of(new ProcessBuilder(server.toString(), "--no-defaults", "--version"))
                    .requireSuccess();
            return new Installation(home, Flavor.ofVersion(version), version.strip());
        });
    }

    private static Optional<Path> find(Path home, String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of("sbin/" + name, "bin/" + name, "scripts/" + name))
                .map(home::resolve)
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** The first of the named programs that this installation has. */
    public Path program(String... names) {
        return find(home, names)
                .orElseThrow(() -> new IllegalStateException(
                        home + " has none of " + List.of(names) + ". Install the server's client programs there."));
    }

    /** The start of a command line that runs the server on a data directory. */
    List<String> serverCommand(Path data) {
        List<String> command = command(program("mariadbd", "mysqld"), data);
        // A relocated 5.7 does not find its messages, and then words every error as "Unknown error".
        Path messages = home.resolve("share/mysql");
        if (Files.exists(messages.resolve("english"))) command.add("--lc-messages-dir=" + messages);
        return command;
    }

    private List<String> command(Path program, Path data) {
        List<String> command =
                new ArrayList<>(List.of(program.toString(), "--no-defaults", "--basedir=" + home, "--datadir=" + data));
        if (System.getProperty("user.name").equals("root")) command.add("--user=root");
        command.addAll(SMALL_LOGS);
        return command;
    }

    /** Creates a data directory by copying one that is initialised once per installation. */
    void createDataDirectory(Path data) throws IOException {
        String key = Hashing.sha256().hashString(version + SMALL_LOGS, UTF_8).toString();
        Path cached = Folders.cached(
                flavor.id() + "-" + key.substring(0, 12),
                draft -> Unchecked.run(() -> initialise(draft.resolve("data"))));
        Folders.copy(cached.resolve("data"), data);
    }

    private void initialise(Path data) throws IOException {
        List<String> command;
        if (flavor == Flavor.MARIA) {
            command = command(program("mariadb-install-db", "mysql_install_db"), data);
            command.addAll(List.of("--skip-test-db", "--skip-name-resolve"));
        } else {
            command = serverCommand(data);
            command.add("--initialize-insecure");
        }
        ProgramResult.of(new ProcessBuilder(command)).requireSuccess();
        // Without this file each copy draws its own server UUID.
        Files.deleteIfExists(data.resolve("auto.cnf"));
    }

    /** Starts a server of the caller's own, with extra {@code mysqld} options. The caller closes it. */
    public Server start(String... options) {
        return start(ServerOptions.forTests().with(options));
    }

    /** Starts a server of the caller's own. The caller closes it. */
    public Server start(ServerOptions options) {
        Server server = Unchecked.get(() -> new Server(this, options));
        server.start();
        return server;
    }

    @Override
    public String toString() {
        return flavor.id();
    }
}
