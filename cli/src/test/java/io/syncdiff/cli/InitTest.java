package io.syncdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InitTest extends TwoSchemas {
    @Test
    void sixteenSchemasOnTwoServersGoFromYamlToTheRightVerdict() throws IOException {
        List<Schema> shards = new ArrayList<>();
        try (Schema merged = target.server().newSchema("messagedb")) {
            merged.execute("CREATE TABLE users (id INT PRIMARY KEY, name TEXT); CREATE TABLE messages (id INT, body"
                    + " VARCHAR(20), c_source VARCHAR(20), c_schema VARCHAR(20), c_table VARCHAR(20),"
                    + " PRIMARY KEY (id, c_source, c_schema, c_table))");
            for (int i = 0; i < 16; i++) {
                Schema shard = (i < 8 ? source : target).server().newSchema("messagedb_%02d".formatted(i));
                shards.add(shard);
                String user = "INSERT users VALUES (" + i + ", 'u')";
                shard.execute("CREATE TABLE users (id INT PRIMARY KEY, name TEXT)", user);
                merged.execute(user);
                for (String table : List.of("messages_0", "messages_1")) {
                    String row = "1, '" + i + table + "'";
                    shard.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, body VARCHAR(20)); INSERT " + table
                            + " VALUES (" + row + ")");
                    merged.execute("INSERT messages VALUES (%s, 'mysql-0%d', '%s', '%s')"
                            .formatted(row, i / 8 + 1, shard.name(), table));
                }
            }
            List<String> names = Lists.transform(shards, Schema::name);
            Path yaml = Files.writeString(
                    folder.resolve("servers.yaml"),
                    "Environment: Test\nSourceDB:\n" + server("- Name: mysql-01", source, names.subList(0, 8))
                            + server("- Name: mysql-02", target, names.subList(8, 16)) + "DestDB:\n"
                            + server("  Name: merged", target, List.of(merged.name())));
            Outcome.of("init", "--from", yaml.toString(), "--output", written().toString())
                    .exits(0)
                    .prints("with 2 routes: 48 source tables onto 2 target tables", "c_source is verified");

            String[] compare = withOutput("--config", written().toString());
            Outcome.of(compare).exits(0);
            merged.execute("UPDATE messages SET body = 'changed' WHERE body = '11messages_1'");
            Outcome.of(compare).exits(1).prints("1 changed");
            applyFixFiles("merged");
            Outcome.of(compare).exits(0);
        } finally {
            shards.forEach(Schema::close);
        }
    }

    @Test
    void fileIsPrivateAndIsReplacedOnlyOnRequest() throws IOException {
        Files.writeString(written(), "mine");
        String[] init = {
            "init",
            source.endpoint().url(),
            target.endpoint().url(),
            "-o",
            written().toString()
        };
        Outcome.of(init).exits(2).complains("exists already", "--force");
        assertThat(written()).hasContent("mine");

        Outcome.of(ObjectArrays.concat(init, "--force")).exits(0).prints("1 source table onto 1 target table");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(written())))
                .isEqualTo("rw-------");
        Outcome.of(withOutput("--config", written().toString())).exits(0);
    }

    @Test
    void passwordFromTheEnvironmentIsNotWritten() {
        Endpoint account = source.server().newAccount("SELECT ON " + source.name() + ".*");
        Map<String, String> environment = Map.of("SYNCDIFF_SOURCE_PASSWORD", account.password());
        String url =
                "mysql://" + account.user() + "@127.0.0.1:" + account.port() + "/" + source.name() + "?tcpNoDelay=true";
        Outcome.of(
                        environment,
                        "init",
                        url,
                        target.endpoint().url(),
                        "-o",
                        written().toString())
                .exits(0);
        assertThat(written()).content().contains("not kept here", "tcpNoDelay").containsOnlyOnce("password = ");
        Outcome.of(environment, withOutput("--config", written().toString())).exits(0);
    }

    @Test
    void oldLayoutGivenToConfigNamesTheCommandThatConvertsIt() throws IOException {
        Path old = Files.writeString(
                folder.resolve("old.toml"),
                "[[source-db]]\n" + source.endpoint().toml() + "[target-db]\n"
                        + target.endpoint().toml() + "[[check-tables]]\nschema = '" + source.name()
                        + "'\ntables = ['t']\n");
        Outcome.of("--config", old.toString()).exits(2).complains("syncdiff init --from " + old);
        Outcome.of("init", "--from", old.toString(), "--output", written().toString())
                .exits(0);
        Outcome.of(withOutput("--config", written().toString())).exits(0);
    }

    private Path written() {
        return folder.resolve("written.toml");
    }

    private static String server(String first, Schema on, List<String> schemas) {
        Endpoint endpoint = on.endpoint();
        return "%s\n  Host: 127.0.0.1\n  Port: %d\n  User: %s\n  Password: '%s'\n  DBs: %s\n"
                .formatted(first, endpoint.port(), endpoint.user(), endpoint.password(), schemas);
    }
}
