package io.syncdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters, routes and table settings, from the file to a verdict. */
class SelectionTest extends TwoSchemas {
    private static String rule(String keys) {
        return "task.target-configs = ['c']\ntable-configs.c = { target-tables = ['$db.t'], " + keys + " }\n";
    }

    @Test
    void filterChoosesTablesAndFlagsReplaceIt() throws IOException {
        both("CREATE TABLE `tmp é` (id INT); CREATE VIEW w AS SELECT 1 AS one");
        target.execute("INSERT INTO `tmp é` VALUES (1)");
        Path rules = Files.writeString(folder.resolve("rules"), "!*.`tmp é`\r\n");
        String filter = "task.target-check-tables = ['/^$db$/.*', '@" + rules + "']";
        run(filter).exits(0).prints("A total of 1 tables need");
        run(filter, "--tables", source.name() + ".tmp*").exits(1);
    }

    @Test
    void misspeltNamesAreErrors() {
        run("task.target-check-tables = ['$db.t', '$db.tt']")
                .exits(2)
                .prints("Fail to initialize config.")
                .complains("Did you mean \"" + source.name() + ".t\"?");
        run(rule("ignore-columns = ['vv']")).exits(2).complains("vv", "table-configs.c");
        run(rule("index-fields = ['idd']")).exits(2).complains("idd");
    }

    @Test
    void unusedRulesAreReported() {
        run("table-configs.forgotten = { target-tables = ['$db.t'] }").exits(0).prints("table-configs.forgotten");
    }

    @Test
    void rangesAndIgnoredColumnsNarrowTheComparison() {
        target.execute("UPDATE t SET v = 'x' WHERE id = 3");
        run(rule("range = 'id < 3'")).exits(0);
        run(rule("range = 'id = 1 OR id MOD 2 = 1'")).exits(1);
        run(rule("ignore-columns = ['v', '']")).exits(0);
        run("", "--range", "v IN ('a', 'b') /* not c */").exits(0);
        run("", "--ignore-columns", "v").exits(0);
    }

    @Test
    void rangeThatTheServerRefusesIsNeverEqual() {
        assertThat(run(rule("range = 'nothing > 1'")).status()).isIn(2, 3);
    }

    @Test
    void renamedColumnIsComparedAndEachSideHasItsRange() throws IOException {
        target.execute(
                "ALTER TABLE t CHANGE v w VARCHAR(20); INSERT INTO t VALUES (9, 'own'); UPDATE t SET w = 'x' WHERE id = 2");
        String config = rule(
                "rename-columns = { v = 'w' }, source-range = \"v <> 'c'\", target-range = \"w NOT IN ('c', 'own')\"");
        run(config).exits(1);
        applyFixFiles("new");
        run(config).exits(0);
        assertThat(target.queryColumn("SELECT w FROM t ORDER BY id")).containsExactly("a", "b", "c", "own");
    }

    @Test
    void toleranceHoldsForItsColumn() {
        both("ALTER TABLE t ADD d DOUBLE DEFAULT 1");
        target.execute("UPDATE t SET d = 1.0001");
        run(rule("float-tolerance = { d = 1e-3 }")).exits(0);
        run(rule("float-tolerance = { d = 1e-6 }")).exits(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "splitter-strategy = 'random'\nchecksum = 'crc32'",
                "splitter-strategy = 'Limit'\ncheck-thread-count = 1",
                "splitter-strategy = 'hash'\nlimits.max-connections = 1"
            })
    void tuningLeavesTheVerdictAlone(String keys) {
        both("CREATE INDEX i ON t (v)");
        String config = keys + "\n" + rule("index-fields = ['v'], chunk-size = 1, collation = 'latin1_bin'");
        run(config).exits(0);
        target.execute("UPDATE t SET v = 'B' WHERE id = 2");
        run(config).exits(1);
    }

    @Test
    void sessionVariablesReachTheirOwnSide() {
        String config = rule("range = 'id < @@div_precision_increment'");
        run(config).exits(0);
        target.execute("DELETE FROM t WHERE id = 3");
        run(config + "data-sources.old.session.div_precision_increment = 3").exits(0);
        run(config + "data-sources.new.session.div_precision_increment = 3").exits(1);
        run("data-sources.old.session.no_such_variable = 'x'").exits(2).complains("no_such_variable");
    }

    @Test
    void oneDataSourceMayBeBothSides() {
        try (Schema copy = source.server().newSchema()) {
            copy.execute(TABLE);
            String toml = side("db", source.endpoint().toml()) + """
                    data-sources.db.route-rules = ['r']
                    routes.r = { schema-pattern = '%s', target-schema = '$db' }
                    task.source-instances = ['db']
                    task.target-instance = 'db'
                    task.target-check-tables = ['$db.*']
                    """.formatted(copy.name());
            Outcome.of("-C", file(toml)).exits(0);
            copy.execute("DELETE FROM t WHERE id = 1");
            Outcome.of("-C", file(toml)).exits(1);
        }
    }

    @Test
    void shardsOnTwoServersMergeAndOriginColumnsTellEqualKeysApart() throws IOException {
        source.execute("CREATE TABLE part_1 AS SELECT * FROM t; ALTER TABLE part_1 ADD PRIMARY KEY (id);"
                + "CREATE TABLE part_2 LIKE part_1; INSERT INTO part_2 VALUES (1, 'two')");
        try (Schema far = target.server().newSchema()) {
            far.execute(
                    "CREATE TABLE part_1 (id INT PRIMARY KEY, v VARCHAR(20)); INSERT INTO part_1 VALUES (1, 'far')");
            target.execute("CREATE TABLE merged (id INT, v VARCHAR(20), c_table VARCHAR(9), c_schema VARCHAR(9),"
                    + " c_source VARCHAR(9), PRIMARY KEY (id, c_table, c_schema, c_source))");
            String toml = side("near", source.endpoint().toml() + "route-rules = ['parts']\n")
                    + side("far", target.endpoint().toml() + "route-rules = ['parts']\n")
                    + side("new", target.endpoint().toml())
                    + """
                    task.source-instances = ['near', 'far']
                    task.target-instance = 'new'
                    task.target-check-tables = ['$db.merged']
                    [routes.parts]
                    schema-pattern = 'db*'
                    table-pattern = 'part_?'
                    target-schema = '$db'
                    target-table = 'merged'
                    extract-table = { table-regexp = 'part_(.*)', target-column = 'c_table' }
                    extract-schema = { schema-regexp = '(.*)', target-column = 'c_schema' }
                    extract-source = { source-regexp = '(.*)', target-column = 'c_source' }
                    """;
            Outcome.of("-C", file(toml)).exits(1);
            applyFixFiles("new");
            Outcome.of("-C", file(toml)).exits(0);
            assertThat(target.queryColumn(
                            "SELECT CONCAT_WS(' ', v, c_table, c_schema, c_source) FROM merged WHERE id = 1"))
                    .containsExactlyInAnyOrder(
                            "a 1 " + source.name() + " near",
                            "two 2 " + source.name() + " near",
                            "far 1 " + far.name() + " far");

            target.execute("DROP TABLE merged; CREATE TABLE merged LIKE t; INSERT INTO merged SELECT * FROM t");
            Outcome.of("-C", file(toml.replaceAll("extract-.*", ""))).exits(1).prints("conflict");
        }
    }

    @Test
    void manyShardsUnderTwoAccountsStayWithinTheServersCap() {
        target.execute("TRUNCATE t");
        source.execute(IntStream.range(0, 256)
                .mapToObj(n ->
                        "CREATE TABLE s%d_%2$d (id INT PRIMARY KEY, v VARCHAR(20)) ENGINE = MyISAM AS SELECT %2$d AS id, 'x' AS v;"
                                .formatted(n % 2, n))
                .collect(Collectors.joining()));
        target.execute(IntStream.range(0, 256)
                .mapToObj(n -> "(" + n + ", '" + (n == 77 ? "y" : "x") + "')")
                .collect(Collectors.joining(",", "INSERT INTO t VALUES ", "")));
        Endpoint reader = source.server().newAccount("SELECT ON " + source.name() + ".*");
        try (FaultProxy proxy = source.server().newProxy()) {
            String toml = side("even", source.endpoint().via(proxy).toml() + "route-rules = ['even']\n")
                    + side("odd", reader.via(proxy).toml() + "route-rules = ['odd']\n")
                    + side("new", target.endpoint().toml())
                    + """
                    export-json-lines = true
                    task.source-instances = ['even', 'odd']
                    task.target-instance = 'new'
                    task.target-check-tables = ['$db.t']
                    routes.even = { schema-pattern = '$db', table-pattern = 's0_*', target-schema = '$db', target-table = 't' }
                    routes.odd = { schema-pattern = '$db', table-pattern = 's1_*', target-schema = '$db', target-table = 't' }
                    """;
            Outcome.of("-C", file(toml)).exits(1).prints("1 changed");
            assertThat(proxy.peakConnections()).isLessThanOrEqualTo(5);
        }
        assertThat(output().resolve("differences.jsonl"))
                .content()
                .hasLineCount(1)
                .contains("s1_77");
    }

    @Test
    void urlsCompareSchemasTablesAndShardsOfAnyName() {
        try (Schema other = source.server().newSchema()) {
            other.execute(TABLE);
            String url = target.endpoint().url();
            Outcome.of(withOutput(other.jdbcUrl(), url)).exits(0);

            other.execute("DELETE FROM t WHERE id > 1");
            Outcome different = Outcome.of(
                            withOutput(other.endpoint().url(), other.jdbcUrl().replace(other.name(), source.name())))
                    .exits(1)
                    .prints("syncdiff apply mysql://admin@127.0.0.1");
            assertThat(different.out()).doesNotContain(other.endpoint().password());

            source.execute("DELETE FROM t WHERE id = 1");
            Outcome.of(withOutput(other.endpoint().url(), source.endpoint().url(), url))
                    .exits(0);

            other.execute("CREATE TABLE copy LIKE t; INSERT INTO copy VALUES (1,'a'),(2,'b'),(3,'c')");
            Outcome.of(withOutput(other.endpoint().url() + "/copy", url + ".t")).exits(0);
        }
    }

    @Test
    void schemaComparedWithItselfIsNotEqual() {
        String url = source.endpoint().url();
        assertThat(Outcome.of(withOutput(url, url)).status()).isIn(2, 3);
    }
}
