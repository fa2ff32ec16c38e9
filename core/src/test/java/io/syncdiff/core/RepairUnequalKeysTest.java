package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import java.util.List;
import java.util.Map;

class RepairUnequalKeysTest {
    @EachServer
    void aWrongValueInTheTargetsWiderKeyIsAnUpdate(Server server) {
        new Repairs(ServerPair.of(server), "", """
                CREATE TABLE t (id INT PRIMARY KEY, d INT NOT NULL, memo INT NOT NULL);
                INSERT INTO t VALUES (1, 1, 0), (2, 1, 0), (3, 1, 0), (4, 1, 0), (5, 99, 0), (6, 2, 0);
                CREATE TABLE u LIKE t; INSERT INTO u VALUES (1, 1, 0);
                """, """
                CREATE TABLE t (id INT, d INT, memo INT NOT NULL, PRIMARY KEY (id, d));
                INSERT INTO t VALUES (1, 2, 7), (2, 1, 7), (2, 2, 8), (3, 99, 7), (4, 2, 7), (4, 3, 7), (5, 1, 7),
                  (6, -1, 8), (6, 1, 7);
                CREATE TABLE u (id INT, d INT, memo INT NOT NULL, PRIMARY KEY (d, id), KEY (id));
                INSERT INTO u VALUES (1, 2, 7);
                """)
                .with(builder ->
                        builder.rule(TableRule.on("*.*").ignoreColumns("memo").range("d BETWEEN 0 AND 9")))
                .withholding(Map.of("t", "outside the range"))
                .check(sides -> {
                    assertThat(sides.target().queryColumn("SELECT CONCAT_WS(' ', id, d, memo) FROM t ORDER BY id, d"))
                            .containsExactly("1 1 7", "2 1 7", "3 99 7", "4 1 7", "5 1 7", "6 -1 8", "6 2 7");
                    assertThat(sides.target().queryColumn("SELECT CONCAT(id, d, memo) FROM u"))
                            .containsExactly("117");
                });
    }

    @EachServer
    void aDeleteAndAnInsertLoseNoUncomparedColumn(Server server) {
        String fill = """
                INSERT INTO wider (id, d) VALUES ROWS; INSERT INTO source_key SELECT * FROM wider;
                INSERT INTO target_key SELECT * FROM wider; INSERT INTO nullable SELECT * FROM wider;
                """;
        String keep = "the sides' keys differ";
        new Repairs(
                        ServerPair.of(server),
                        "",
                        """
                CREATE TABLE wider (id CHAR(1) PRIMARY KEY, d INT NOT NULL);
                CREATE TABLE source_key LIKE wider; CREATE TABLE nullable LIKE wider;
                CREATE TABLE target_key (id CHAR(1), d INT);
                """ + fill.replace("ROWS", "('a', 1), ('b', 1)"),
                        """
                CREATE TABLE wider (id CHAR(1), d INT, memo INT DEFAULT 7, PRIMARY KEY (d, id));
                CREATE TABLE source_key (id CHAR(1), d INT, memo INT);
                CREATE TABLE target_key (id CHAR(1) PRIMARY KEY, d INT, memo INT);
                CREATE TABLE nullable (id CHAR(1) UNIQUE, d INT, memo INT);
                """ + fill.replace("ROWS", "('A', 2), ('c', 1)"))
                .with(builder -> builder.rule(TableRule.on("*.*").ignoreColumns("memo")))
                .withholding(Map.of("wider", keep, "source_key", keep, "target_key", keep, "nullable", keep))
                .check(sides -> {
                    for (String table : List.of("wider", "source_key", "target_key", "nullable")) {
                        assertThat(sides.target().queryColumn("SELECT CONCAT(id, d) FROM " + table))
                                .containsExactlyInAnyOrder("A2", "b1");
                    }
                });
    }

    @EachServer
    void noDeleteRunsWithoutItsInsert(Server server) {
        new Repairs(ServerPair.of(server), """
                CREATE TABLE keyless (e VARCHAR(9) UNIQUE, g INT, v INT);
                CREATE TABLE freed LIKE keyless;
                """, """
                INSERT INTO keyless VALUES ('a', 1, 1); INSERT INTO freed VALUES ('a', 1, 1), (NULL, 1, 1);
                CREATE TABLE refused (id INT PRIMARY KEY, g INT NOT NULL, v INT);
                CREATE TABLE blocked LIKE refused; CREATE TABLE outside LIKE refused;
                INSERT INTO refused VALUES (1, 1, 999); INSERT INTO blocked VALUES (1, 1, 5);
                INSERT INTO outside VALUES (1, 1, 1), (2, 1, 1);
                """, """
                INSERT INTO keyless VALUES ('b', 1, 1), ('a', 2, 1); INSERT INTO freed VALUES ('A', 1, 2);
                CREATE TABLE refused (id INT, g INT, v TINYINT, PRIMARY KEY (g, id));
                CREATE TABLE outside LIKE refused; CREATE TABLE blocked LIKE refused; ALTER TABLE blocked ADD UNIQUE (v);
                INSERT INTO refused VALUES (1, 0, 1), (2, 0, 1); INSERT INTO blocked VALUES (1, 0, 1), (2, 2, 5);
                INSERT INTO outside VALUES (1, 2, 1), (2, 0, 1);
                """)
                .with(builder -> builder.rule(TableRule.on("*.*").range("g < 2")))
                .withholding(Map.of(
                        "keyless", "holds a unique value|all that the target has",
                        "refused", "cannot hold|a delete and an insert",
                        "blocked", "a delete and an insert",
                        "outside", "holds a unique value|a delete and an insert"))
                .check(sides -> {
                    assertThat(sides.target().queryColumn("SELECT e FROM keyless ORDER BY e"))
                            .containsExactly("a", "b");
                    assertThat(sides.target().queryColumn("SELECT id FROM refused"))
                            .containsExactly("1");
                    assertThat(sides.target().queryLong("SELECT COUNT(*) FROM blocked"))
                            .isEqualTo(2);
                    assertThat(sides.target().queryLong("SELECT COUNT(*) FROM outside"))
                            .isEqualTo(2);
                });
    }

    @EachServer
    void aKeylessRowStaysIfOnlyAGeneratedColumnDiffers(Server server) {
        new Repairs(
                        ServerPair.of(server),
                        "CREATE TABLE t (v INT, ig INT, g INT AS (ig * 2))",
                        "INSERT INTO t (v, ig) VALUES (1, 1)",
                        "INSERT INTO t (v, ig) VALUES (1, 5), (2, 5)")
                .with(builder -> builder.rule(TableRule.on("*.*").ignoreColumns("ig")))
                .withholding(Map.of("t", "target generates"))
                .check(sides -> assertThat(sides.target().queryColumn("SELECT CONCAT(v, ig) FROM t"))
                        .containsExactly("15"));
    }
}
