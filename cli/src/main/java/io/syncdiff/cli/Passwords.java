package io.syncdiff.cli;

import io.syncdiff.core.Database;
import io.syncdiff.core.config.TextFile;
import io.syncdiff.core.connect.Login;
import io.syncdiff.model.Printable;
import io.syncdiff.model.Side;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Passwords that are in neither a URL nor the configuration file. */
final class Passwords {
    @Option(names = "--source-password-file", paramLabel = "FILE", description = "Read the sources' password here.")
    private @Nullable Path sourceFile;

    @Option(names = "--target-password-file", paramLabel = "FILE", description = "Read the target's password here.")
    private @Nullable Path targetFile;

    @Option(
            names = {"-p", "--ask-password"},
            description = "Ask for each password that is not given.")
    private boolean ask;

    /** A file's password replaces any other. The environment, and then the prompt, supply only missing ones. */
    BiFunction<Side, Database, Database> supply(Terminal terminal) {
        // Each is read once: a file may be a pipe, and shards may share an account.
        Map<Path, String> read = new HashMap<>();
        Map<String, String> typed = new HashMap<>();
        return (side, database) -> {
            Login login = database.login();
            Path file = side == Side.SOURCE ? sourceFile : targetFile;
            if (file != null) {
                return database.password(read.computeIfAbsent(file, TextFile::firstLine));
            }
            if (login == null || !login.password().isEmpty()) {
                return database;
            }
            Map<String, String> environment = terminal.environment();
            String password = environment.getOrDefault(
                    "SYNCDIFF_" + side.name() + "_PASSWORD", environment.getOrDefault("SYNCDIFF_PASSWORD", ""));
            return database.password(
                    password.isEmpty() && ask
                            ? typed.computeIfAbsent(
                                    "Password for " + Printable.of(login.toString()) + ": ", terminal.secrets())
                            : password);
        };
    }
}
