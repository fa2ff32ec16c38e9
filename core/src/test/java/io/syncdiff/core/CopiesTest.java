package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.ServerPair;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables with one definition share what is parsed and planned. Those that only look alike must not. */
class CopiesTest {
    @EachPair
    void oneOddCopyIsFound(ServerPair pair) {
        try (Sides sides = Sides.on(pair)) {
            for (String table : List.of("plain", "ignoring", "changed", "narrower", "no_default", "no_index")) {
                sides.execute(
                        "CREATE TABLE " + table + " (id INT PRIMARY KEY, a BIGINT DEFAULT 1, b INT, KEY (b))",
                        "INSERT INTO " + table + " VALUES (1, 2, 3)");
            }
            sides.target().execute("""
                    UPDATE ignoring SET a = 0; UPDATE changed SET a = 0;
                    ALTER TABLE narrower MODIFY a INT DEFAULT 1;
                    ALTER TABLE no_default MODIFY a BIGINT;
                    ALTER TABLE no_index DROP KEY b""");

            DiffResult result =
                    Sides.run(sides.builder().rule(TableRule.on("*.ignoring").ignoreColumns("a")));

            assertThat(result.tables())
                    .extracting(table -> table.name().table() + " "
                            + table.counts().changed() + " "
                            + table.findings().stream().map(Finding::kind).toList())
                    .containsExactly(
                            "changed 1 []",
                            "ignoring 0 []",
                            "narrower 0 [NARROWER_TYPE]",
                            "no_default 0 [LOST_DEFAULT]",
                            "no_index 0 [MISSING_INDEX]",
                            "plain 0 []");
        }
    }

    @Test
    void eachCopyNamesItsOwnLaggingShard() {
        try (Sides sides = Sides.create()) {
            Database source = Database.of(sides.source().server().jdbcUrl()).name("east");
            for (String table : List.of("a", "b")) {
                sides.source()
                        .execute(
                                "CREATE TABLE %1$s_1 (id INT PRIMARY KEY); CREATE TABLE %1$s_2 (id INT PRIMARY KEY, tax INT)"
                                        .formatted(table));
                sides.target().execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, tax INT)");
                source = source.route(Route.tables(
                        sides.source().name(), table + "_*", sides.target().name(), table));
            }

            DiffResult result = Sides.run(Diff.builder()
                    .source(source)
                    .target(sides.target().server().jdbcUrl())
                    .tables(sides.target().name() + ".*"));

            assertThat(result.tables())
                    .flatExtracting(table -> table.coverage().laggingShards())
                    .extracting(shard -> shard.table().table())
                    .containsExactly("a_1", "b_1");
        }
    }
}
