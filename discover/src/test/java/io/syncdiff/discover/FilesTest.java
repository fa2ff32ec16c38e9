package io.syncdiff.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.testkit.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
    private final Estate estate = new Estate();

    @TempDir
    Path folder;

    @AfterEach
    void drop() {
        estate.close();
    }

    @Test
    void versionOneLayoutKeepsItsMeaning() throws IOException {
        estate.sources("$a.part_1", "$a.part_2", "$old.t", "$old.Skip", "$old.x/y");
        estate.create(estate.source, "(id INT)", "$a.unlisted");
        estate.targets("$a.whole", "$new.t", "$new.x/y");
        estate.source.execute(estate.name("INSERT $a.part_1 VALUES (1,'a',1), (200,'outside',1)"));
        estate.target.execute(estate.name("INSERT $a.whole VALUES (1,'ignored',1)"));
        Proposal proposal = convert("""
                log-level = "info"
                sample-percent = 10
                check-thread-count = 2
                [[table-rules]]
                schema-pattern = "$old"
                target-schema = "$new"
                [[check-tables]]
                schema = "$a"
                tables = ["whole"]
                [[check-tables]]
                schema = "$new"
                tables = ["~^[TS]", "~x/y"]
                exclude-tables = ["skip"]
                [[table-config]]
                schema = "$a"
                table = "whole"
                index-fields = "id, amount"
                range = "id < 100"
                ignore-columns = ["name"]
                is-sharding = true
                [[table-config.source-tables]]
                instance-id = "one"
                schema = "$a"
                table = "~^part_"
                """);
        assertThat(estate.matches(proposal))
                .containsExactly("$a.whole <- $a.part_1 $a.part_2", "$new.t <- $old.t", "$new.x/y <- $old.x/y");
        assertThat(proposal.text()).contains("check-thread-count = 2", "log-level, sample-percent");
        Estate.run(proposal).requireEqual();
    }

    @Test
    void toolkitLayoutHasRangesOfNumbers() throws IOException {
        estate.sources("$m_07.t_1", "$m_08.t_1", "$m_15.t_1", "$m_16.t_1");
        estate.create(estate.target, "(id INT PRIMARY KEY, name VARCHAR(20), amount INT, c_schema TEXT)", "$m.t");
        Proposal proposal = convert("""
                export-fix-sql = false
                [[table-config]]
                target-struct = "$m"
                target-table = "t"
                ignore-columns = ["c_schema", "c_instance"]
                source-tables = [{instance-id = "one", source-schema = "$m_[8-15]", source-table = "t_*"}]
                """);
        assertThat(estate.matches(proposal)).containsExactly("$m.t <- $m_08.t_1 $m_15.t_1");
        assertThat(proposal.notes()).anyMatch(note -> note.contains("no column c_instance"));
        Estate.run(proposal).requireEqual();
    }

    @Test
    void rulesThatTheServersDoNotBearOutAreSaidToBeUnproved() throws IOException {
        Proposal proposal = convert("[[check-tables]]\nschema = '$gone'\ntables = ['t']\n");
        assertThat(proposal.text()).contains("NOT proved", "matches no table").doesNotContain("has proved");
    }

    @Test
    void misspeltKeyInAnOldFileIsAnError() {
        assertThatThrownBy(() -> convert("[[table-config]]\nschema = 'a'\ntable = 't'\nrnage = 'id < 5'\n"))
                .hasMessageContaining("old.toml:4: table-config.rnage: Unknown key");
    }

    @Test
    void dmTaskIsCarriedOver() throws IOException {
        Path file = Files.writeString(folder.resolve("old.toml"), """
                dm-addr = "http://dm.invalid:8261"
                dm-task = "move"
                [[check-tables]]
                schema = "shop"
                tables = ["orders"]
                """);
        assertThat(Discovery.from(file).run().text())
                .contains("dm-task = \"move\"", "[\"shop.orders\"]")
                .doesNotContain("data-sources");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0123", "1e3", "no", "2026-01-01", "a#b\\\"c"})
    void yamlValuesStayText(String password) throws IOException {
        estate.sources("$a.t");
        estate.targets("$a.t");
        Endpoint account = estate.source.newAccount(estate.name("SELECT ON $a.*"));
        estate.source.execute(
                "ALTER USER " + account.user() + " IDENTIFIED BY '" + password.replace("\\", "\\\\") + "'");
        Endpoint target = estate.target.endpoint();
        Path file = Files.writeString(
                folder.resolve("servers.yaml"),
                estate.name("""
                \uFEFFOther: [1, 2]
                base: &base {Host: 127.0.0.1, DBs: $a}
                sourcedb:
                  - <<: *base
                    Port: "%d"
                    User: %s
                    Password: %s
                DestDB: {<<: *base, Port: %d, User: %s, Password: '%s'}
                """)
                        .formatted(
                                account.port(),
                                account.user(),
                                password,
                                target.port(),
                                target.user(),
                                target.password())
                        .replace("\n", "\r\n"));
        Estate.run(Discovery.from(file).run()).requireEqual();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SourceDB:;- Password: hunter2: x|:2:20: Not valid YAML",
                "SourceDB:;- Password: hunter2;DestDB: {Host: b}|:2: This server has no Host",
                "SourceDB:;- Host: a;  Password: !hunter2;DestDB: {Host: b}|:3: Expected text",
                "SourceDB:;  Host: a;  Host: hunter2;DestDB: {Host: b}|:3: Host stands twice",
                "DestDB: {Host: b}|:1: The file needs SourceDB"
            })
    void badYamlNamesItsLineAndQuotesNothing(String yaml, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("servers.yaml"), yaml.replace(';', '\n'));
        assertThatThrownBy(() -> Discovery.from(file))
                .hasMessageContaining("servers.yaml" + message)
                .hasMessageNotContaining("hunter2");
    }

    private Proposal convert(String rules) throws IOException {
        String servers = "[[source-db]]\ninstance-id = 'one'\n"
                + estate.source.endpoint().toml() + "[target-db]\n"
                + estate.target.endpoint().toml();
        return Discovery.from(Files.writeString(folder.resolve("old.toml"), estate.name(rules) + servers))
                .run();
    }
}
