package io.syncdiff.core;

import io.syncdiff.model.Checksum;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.TableResult;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import io.syncdiff.testkit.Unchecked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** A fresh source schema and a fresh target schema to compare. Closing drops both. */
public record Sides(Schema source, Schema target) implements AutoCloseable {
    /** Both on the default server. */
    public static Sides create() {
        return on(ServerPair.of(Servers.defaultServer()));
    }

    public static Sides on(ServerPair pair) {
        return new Sides(pair.source().newSchema(), pair.target().newSchema());
    }

    /** Whether a list such as {@code "mysql8 maria"} names both servers. An empty one names all. */
    static boolean allIn(String servers, ServerPair pair) {
        return servers.isEmpty()
                || (servers.contains(pair.source().flavor().id())
                        && servers.contains(pair.target().flavor().id()));
    }

    /** Runs the scripts on both sides. */
    public void execute(String... scripts) {
        source.execute(scripts);
        target.execute(scripts);
    }

    /** A builder that compares the two schemas. */
    public DiffBuilder builder() {
        return builder(source.endpoint(), target.endpoint());
    }

    /** A builder that reaches the two schemas through other accounts or ports. */
    public DiffBuilder builder(Endpoint toSource, Endpoint toTarget) {
        return Diff.builder()
                .source(toSource.in(source.name()).jdbcUrl())
                .target(toTarget.in(target.name()).jdbcUrl());
    }

    /** A configuration file that compares the two schemas. It ends inside {@code [task]}. */
    public String toml(Path output) {
        return """
                [data-sources.source]
                %1$sroute-rules = ['schemas']
                [data-sources.target]
                %2$s
                [routes.schemas]
                schema-pattern = '%3$s'
                target-schema = '%4$s'
                [task]
                output-dir = '%5$s'
                source-instances = ['source']
                target-instance = 'target'
                target-check-tables = ['%4$s.*']
                """.formatted(source.endpoint().toml(), target.endpoint().toml(), source.name(), target.name(), output);
    }

    /** Builds, runs once and closes. */
    public static DiffResult run(DiffBuilder builder) {
        try (Diff diff = builder.build()) {
            return diff.run();
        }
    }

    /** One table's part of a result. */
    public TableResult table(DiffResult result, String table) {
        return result.table(target.name() + "." + table);
    }

    /** The checksums that both servers can compute, the default last. */
    List<Checksum> checksums() {
        boolean noMd5 =
                source.server().flavor() == Flavor.MYSQL9 || target.server().flavor() == Flavor.MYSQL9;
        return noMd5 ? List.of(Checksum.CRC32, Checksum.AUTO) : List.of(Checksum.CRC32, Checksum.MD5, Checksum.AUTO);
    }

    /** A result's fix files in name order, without those for review. */
    public static List<Path> fixFiles(DiffResult result) {
        if (result.fixFolder() == null) return List.of();
        try (Stream<Path> files = Files.list(result.fixFolder())) {
            return files.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Feeds the fix files, in name order, to the target's stock client, which is told no schema or charset. */
    public void applyFixFiles(DiffResult result) {
        Unchecked.run(() -> {
            Path all = Files.createTempFile("syncdiff-fixes", ".sql");
            try {
                for (Path file : fixFiles(result))
                    Files.write(all, Files.readAllBytes(file), StandardOpenOption.APPEND);
                target.server().runClient(all).requireSuccess();
            } finally {
                Files.delete(all);
            }
        });
    }

    @Override
    public void close() {
        source.close();
        target.close();
    }
}
