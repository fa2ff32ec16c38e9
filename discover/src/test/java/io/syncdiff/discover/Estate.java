package io.syncdiff.discover;

import static java.util.stream.Collectors.joining;

import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.config.ConfigFile;
import io.syncdiff.core.config.Document;
import io.syncdiff.model.DiffResult;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.Servers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Source and target schemas on two servers. In names, {@code $} stands for a prefix that is this object's own. */
final class Estate implements AutoCloseable {
    static final String COLUMNS = "(id INT PRIMARY KEY, name VARCHAR(20), amount INT)";
    private static final AtomicInteger COUNT = new AtomicInteger();

    final Server source = Servers.defaultServer();
    final Server target = Servers.secondServer();
    private final String prefix = "e" + COUNT.incrementAndGet() + "x";
    private final Map<String, Schema> schemas = new HashMap<>();

    String name(String text) {
        return text.replace("$", prefix);
    }

    /** Makes tables, each given as {@code schema.table}, and their schemas. */
    void create(Server server, String columns, String... tables) {
        for (String table : tables) {
            String[] parts = name(table).split("\\.", 2);
            schemas.computeIfAbsent(server.endpoint().port() + parts[0], key -> server.newSchema(parts[0]))
                    .execute("CREATE TABLE " + Schema.quote(parts[1]) + " " + columns);
        }
    }

    void sources(String... tables) {
        create(source, COLUMNS, tables);
    }

    void targets(String... tables) {
        create(target, COLUMNS, tables);
    }

    Discovery discovery(String sourceSchemas, String targetSchemas) {
        return Discovery.create()
                .source(
                        Database.of(source.endpoint().url()),
                        name(sourceSchemas).split(" ", -1))
                .target(
                        Database.of(target.endpoint().url()),
                        name(targetSchemas).split(" ", -1));
    }

    Proposal discover() {
        return discovery("$*", "$*").run();
    }

    /** Each match as {@code target <- source source}. */
    List<String> matches(Proposal proposal) {
        return proposal.matches().entrySet().stream()
                .map(entry -> entry.getValue().stream()
                        .map(location -> location.table().toString())
                        .collect(joining(" ", entry.getKey() + " <- ", ""))
                        .replace(prefix, "$"))
                .toList();
    }

    List<String> leftovers(Proposal proposal) {
        return proposal.leftovers().stream()
                .map(leftover -> (leftover.candidates().isEmpty() ? "unmatched " : "ambiguous ") + leftover.table())
                .map(line -> line.replace(prefix, "$"))
                .toList();
    }

    static DiffResult run(Proposal proposal) {
        try (Diff diff = ConfigFile.read(new Document("diff.toml", proposal.text()), ConfigFile.Overrides.NONE)
                .build()) {
            return diff.run();
        }
    }

    @Override
    public void close() {
        schemas.values().forEach(Schema::close);
    }
}
