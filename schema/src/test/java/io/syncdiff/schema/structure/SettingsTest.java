package io.syncdiff.schema.structure;

import static io.syncdiff.model.Finding.Grade.NOTICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Finding;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static Trial trial() throws IOException {
        return new Trial(ServerPair.of(Servers.defaultServer()));
    }

    private static Trial sharded() throws IOException {
        Trial trial = trial();
        trial.route = name -> name.replaceFirst("_\\d+$", "");
        return trial;
    }

    @EachServer
    void renamedTablesAndColumnsAreFollowedIntoKeysAndBodies(Server server) throws IOException {
        try (Trial trial = new Trial(ServerPair.of(server))) {
            String script = """
                    CREATE TABLE %1$s (%2$s INT PRIMARY KEY, twice INT AS (%2$s * 2), CHECK (%2$s > 0));
                    CREATE TABLE child (no INT, CONSTRAINT f FOREIGN KEY (no) REFERENCES %1$s (%2$s));
                    CREATE VIEW v AS SELECT %1$s.%2$s AS a, p.%2$s AS b, c.no, 'stale.no' AS s FROM %1$s JOIN %1$s p JOIN child c;
                    CREATE TRIGGER g AFTER INSERT ON %1$s FOR EACH ROW INSERT INTO %3$s.child (no) VALUES (NEW.%2$s);
                    CREATE PROCEDURE p() UPDATE %1$s SET %2$s = %2$s + 1 WHERE 'stale' <> 'no'""";
            trial.source.execute(script.formatted("stale", "no", trial.source.name()));
            trial.route = name -> name.equals("stale") ? "fresh" : name;
            trial.rules = Map.of("fresh", new ColumnRules(Set.of(), Map.of("no", "id"), List.of()));
            trial.target.execute(script.formatted("fresh", "id", trial.target.name()));
            assertThat(trial.findings()).isEmpty();

            trial.target.execute("DROP VIEW v; DROP PROCEDURE p; DROP TABLE child, fresh");
            trial.assertMends(
                    "missing-table fresh",
                    "missing-table child",
                    "missing-view v",
                    "missing-trigger g",
                    "missing-routine p procedure");
            trial.target.execute("CALL p(); INSERT INTO fresh (id) VALUES (4)");
            assertThat(trial.target.query("SELECT * FROM v")).containsExactly(List.of("4", "4", "4", "stale.no"));
        }
    }

    @Test
    void viewThatStillReadsTheSourceSchemaDiffers() throws IOException {
        try (Trial trial = trial()) {
            String script = "CREATE TABLE t (id INT); CREATE VIEW v AS SELECT id FROM " + trial.source.name() + ".t";
            trial.source.execute(script);
            trial.target.execute(script);
            trial.assertMends("altered-view v");
        }
    }

    @Test
    void ignoredColumnsGoWithAllThatRestsOnThem() throws IOException {
        try (Trial trial = trial()) {
            trial.source.execute("""
                    CREATE TABLE t (id INT PRIMARY KEY, a INT NOT NULL, UNIQUE (id, a), CHECK (a > 0),
                      FOREIGN KEY (a) REFERENCES t (id))""");
            trial.target.execute(
                    "CREATE TABLE t (n INT AUTO_INCREMENT PRIMARY KEY, id INT NOT NULL, UNIQUE KEY u (id))");
            trial.rules = Map.of("t", new ColumnRules(Set.of("A", "n"), Map.of(), List.of()));
            assertThat(trial.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.INDEX_NAME);
        }
    }

    @Test
    void shardsGiveEachFindingOnceAndOriginColumnsNone() throws IOException {
        try (Trial trial = sharded()) {
            for (int i = 1; i <= 3; i++) {
                trial.source.execute("""
                        CREATE TABLE person_%1$d (id INT PRIMARY KEY, email VARCHAR(20), UNIQUE KEY by_email (email));
                        CREATE TABLE pet_%1$d (owner INT, FOREIGN KEY (owner) REFERENCES person_%1$d (id));
                        CREATE TRIGGER mail_%1$d BEFORE INSERT ON person_%1$d FOR EACH ROW SET NEW.email = LOWER(NEW.email)
                        """.formatted(i));
            }
            trial.target.execute("""
                    CREATE TABLE person (id INT, email VARCHAR(20), c_table VARCHAR(9), PRIMARY KEY (c_table, id));
                    CREATE TABLE pet (owner INT, c_table VARCHAR(9), KEY owner (c_table, owner),
                      FOREIGN KEY (c_table, owner) REFERENCES person (c_table, id))""");
            ColumnRules origin = new ColumnRules(Set.of(), Map.of(), List.of("c_table"));
            trial.rules = Map.of("person", origin, "pet", origin);
            assertThat(Trial.graded(NOTICE, trial.findings())).isEmpty();
            trial.assertMends("missing-key person by_email", "missing-trigger mail_1");
            trial.target.execute("INSERT INTO person VALUES (1, 'A', 'person_1'), (1, 'A', 'person_2')");
            assertThat(trial.target.queryColumn("SELECT email FROM person")).containsExactly("a", "a");
        }
    }

    @Test
    void targetMustCoverEveryShardInMidRollout() throws IOException {
        try (Trial trial = sharded()) {
            trial.source.execute("""
                    CREATE TABLE t_1 (id INT PRIMARY KEY, qty INT, note VARCHAR(20));
                    CREATE TABLE t_2 (id INT PRIMARY KEY, qty BIGINT, note VARCHAR(8), tax INT, lot INT NOT NULL, KEY (qty));
                    CREATE TABLE t_3 (id INT PRIMARY KEY, qty INT)""");
            trial.target.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, qty BIGINT, note VARCHAR(20), tax INT, lot INT NOT NULL DEFAULT 0)");
            assertThat(trial.findings()).isEmpty();

            trial.target.execute("ALTER TABLE t MODIFY qty INT, DROP tax, MODIFY lot INT NOT NULL");
            assertThat(trial.findings())
                    .filteredOn(finding -> finding.subject().equals("qty"))
                    .singleElement()
                    .extracting(Finding::message)
                    .asString()
                    .endsWith("old:" + trial.source.name() + ".t_2");
            trial.assertMends("uncovered-shard t qty", "uncovered-shard t lot", "missing-column t tax");

            trial.source.execute("ALTER TABLE t_3 DROP PRIMARY KEY, MODIFY qty DATE");
            assertThat(Trial.graded(Finding.Grade.DIFFERENCE, trial.findings()))
                    .containsExactlyInAnyOrder("shard-key t", "uncovered-shard t qty");
        }
    }

    @Test
    void statementsDoNotGrowWithTheNumberOfObjects() throws IOException {
        try (Trial trial = trial();
                FaultProxy proxy = trial.target.server().newProxy()) {
            long[] statements = new long[2];
            for (int round = 0; round < 2; round++) {
                for (int i = round; i < 1 + 9 * round; i++) {
                    String script = """
                            CREATE TABLE t%1$d (id INT PRIMARY KEY, up INT CHECK (up > 0), FOREIGN KEY (up) REFERENCES t0 (id));
                            CREATE VIEW v%1$d AS SELECT id FROM t%1$d;
                            CREATE TRIGGER g%1$d BEFORE INSERT ON t%1$d FOR EACH ROW SET NEW.up = 1;
                            CREATE PROCEDURE p%1$d(n INT) SELECT n""".formatted(i);
                    trial.source.execute(script);
                    trial.target.execute(script);
                }
                assertThat(trial.findings(
                                trial.source.endpoint(), trial.target.endpoint().via(proxy)))
                        .isEmpty();
                statements[round] = proxy.statements().stream()
                        .filter(sql -> sql.contains("information_schema.") || sql.contains("SHOW CREATE"))
                        .count();
            }
            assertThat(statements[1] - statements[0]).isEqualTo(statements[0]).isBetween(1L, 20L);
        }
    }
}
