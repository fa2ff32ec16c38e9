package io.syncdiff.schema.structure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Finding;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.Connections;
import io.syncdiff.mysql.Instance;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerPair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A source schema and a target schema, compared whole. */
final class Trial implements AutoCloseable {
    final Schema source;
    final Schema target;
    UnaryOperator<String> route = name -> name;
    Map<String, ColumnRules> rules = Map.of();
    private final Path script;

    Trial(ServerPair servers) throws IOException {
        source = servers.source().newSchema();
        target = servers.target().newSchema();
        script = Files.createTempFile("structure", ".sql");
    }

    void run(Schema schema, String text) throws IOException {
        Files.writeString(script, "SET NAMES utf8mb4;\n" + text);
        schema.server()
                .runClient(script, "--database=" + schema.name(), "--comments")
                .requireSuccess();
    }

    void createShop() throws IOException {
        try (var shop = Trial.class.getResourceAsStream("/shop.sql")) {
            run(source, new String(shop.readAllBytes(), UTF_8));
        }
    }

    /** Dumps and loads, with the edits that anybody needs to make between these products. */
    void copy() throws IOException {
        source.server()
                .dump(script, "--routines", "--events", "--hex-blob", "--default-character-set=utf8mb4", source.name());
        Files.writeString(
                script,
                Files.readString(script, ISO_8859_1)
                        .replaceAll("/\\*M?!999999.*", "")
                        .replaceAll(",?NO_AUTO_CREATE_USER", "")
                        .replace(" geomcollection ", " geometrycollection ")
                        .replace("_utf8mb4'", "'")
                        .replace("utf8mb4_0900_ai_ci", "utf8mb4_general_ci"),
                ISO_8859_1);
        target.runClient(script).requireSuccess();
    }

    List<Finding> findings() {
        return findings(source.endpoint(), target.endpoint());
    }

    List<Finding> findings(Endpoint sourceAccount, Endpoint targetAccount) {
        try (Connections connections = new Connections(Duration.ofSeconds(30), 0)) {
            Instance from = connections.open(io.syncdiff.mysql.Endpoint.of("old", sourceAccount.dataSource(), 2));
            Instance to = connections.open(io.syncdiff.mysql.Endpoint.of("new", targetAccount.dataSource(), 2));
            Map<String, List<CatalogTable>> sources = new TreeMap<>();
            Map<String, CatalogTable> targets = new TreeMap<>();
            for (CatalogTable table : tables(from, source)) {
                sources.computeIfAbsent(route.apply(table.table().name().table()), name -> new ArrayList<>())
                        .add(table);
            }
            for (CatalogTable table : tables(to, target)) {
                targets.put(table.table().name().table(), table);
                sources.putIfAbsent(table.table().name().table(), List.of());
            }
            List<TableMatch> matches = sources.keySet().stream()
                    .map(name -> new TableMatch(
                            new TableName(target.name(), name),
                            targets.get(name),
                            sources.get(name),
                            rules.getOrDefault(name, ColumnRules.NONE)))
                    .toList();
            Findings findings =
                    StructureCheck.run(to, matches, List.of(new SchemaMatch(from, source.name(), target.name())));
            return Stream.concat(
                            matches.stream().flatMap(match -> findings.of(match.name()).stream()),
                            findings.others().stream())
                    .toList();
        }
    }

    private static List<CatalogTable> tables(Instance instance, Schema schema) {
        List<TableName> names = Catalog.list(instance).stream()
                .filter(name -> name.schema().equals(schema.name()))
                .toList();
        Catalog catalog = Catalog.read(instance, names);
        return names.stream()
                .map(name -> new CatalogTable(instance, catalog.table(name).orElseThrow(), catalog.stats(name)))
                .toList();
    }

    /** Each finding of a grade as {@code kind object subject}. */
    static List<String> graded(Finding.Grade grade, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.grade() == grade)
                .map(finding -> String.join(
                                " ", finding.kind().label(), finding.object().table(), finding.subject())
                        .strip())
                .toList();
    }

    /** Checks that these are the differences, runs their remedies, and checks that none is left. */
    void assertMends(String... differences) throws IOException {
        List<Finding> findings = findings();
        assertThat(graded(Finding.Grade.DIFFERENCE, findings))
                .as("%s", findings)
                .containsExactlyInAnyOrder(differences);
        run(
                target,
                Finding.inMendingOrder(findings).stream().map(Finding::remedy).collect(joining("\n")));
        assertThat(findings()).noneMatch(Finding::isDifference);
    }

    @Override
    public void close() throws IOException {
        source.close();
        target.close();
        Files.delete(script);
    }
}
