package io.syncdiff.testkit;

import java.nio.file.Path;

/** A schema on a test server, and the default schema of the SQL run through it. Closing drops it. */
public record Schema(Server server, String name) implements SqlRunner, AutoCloseable {
    /** Puts a name in backticks. */
    public static String quote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    @Override
    public Endpoint endpoint() {
        return server.endpoint().in(name);
    }

    /** Feeds a file to the stock client, in this schema. */
    public ProgramResult runClient(Path script) {
        return server.runClient(script, "--database=" + name);
    }

    @Override
    public void close() {
        server.execute("SET foreign_key_checks = 0; DROP DATABASE IF EXISTS " + quote(name));
    }
}
