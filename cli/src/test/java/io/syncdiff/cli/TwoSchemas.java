package io.syncdiff.cli;

import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test one schema name on two servers, both with the same table {@code t} of three rows. */
abstract class TwoSchemas {
    static final String TABLE =
            "CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(20)); INSERT INTO t VALUES (1,'a'),(2,'b'),(3,'c')";

    @TempDir
    Path folder;

    Schema source;
    Schema target;

    @BeforeEach
    void createSchemas() {
        source = Servers.defaultServer().newSchema();
        target = Servers.secondServer().newSchema(source.name());
        both(TABLE);
    }

    @AfterEach
    void dropSchemas() {
        source.close();
        target.close();
    }

    void both(String sql) {
        source.execute(sql);
        target.execute(sql);
    }

    /** A file that compares the two schemas. Dotted keys in {@code more} add to it, with $db for the schemas' name. */
    String config(String more) {
        return file(side("old", source.endpoint().toml())
                + side("new", target.endpoint().toml()) + """
                task.source-instances = ['old']
                task.target-instance = 'new'
                """
                + (more.contains("target-check-tables") ? "" : "task.target-check-tables = ['$db.*']\n") + more);
    }

    static String side(String name, String keys) {
        return keys.replaceAll("(?m)^(?=.)", "data-sources." + name + ".");
    }

    /** Writes a configuration that has the test's output folder. */
    String file(String toml) {
        try {
            String text = "task.output-dir = '" + output() + "'\n" + toml.replace("$db", source.name());
            return Files.writeString(folder.resolve("diff.toml"), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Outcome run(String more, String... flags) {
        return Outcome.of(concat(flags, "--config", config(more)));
    }

    /** The arguments with the test's output folder. */
    String[] withOutput(String... args) {
        return concat(args, "--output-dir", output().toString());
    }

    private static String[] concat(String[] first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
    }

    Path output() {
        return folder.resolve("résultat");
    }

    String quoted(String table) {
        return "`" + source.name() + "`.`" + table + "`";
    }

    void applyFixFiles(String targetName) throws IOException {
        try (Stream<Path> files = Files.list(output().resolve("fix-on-" + targetName))) {
            files.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .forEach(file -> target.runClient(file).requireSuccess());
        }
    }
}
