package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Counts;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and values whose two sides could be taken for each other, or be passed over by both. */
class MismatchedKeysTest {

    @EachServer
    void prefixIndexUnderACollationThatExpandsCharactersLosesNoRow(Server server) {
        try (Sides sides = Sides.on(ServerPair.of(server))) {
            String letters = "(SELECT 's' AS l UNION ALL SELECT 'ß' UNION ALL SELECT 'a' UNION ALL SELECT 't')";
            String collation = server.flavor() == Flavor.MYSQL8 || server.flavor() == Flavor.MYSQL9
                    ? "utf8mb4_0900_ai_ci"
                    : "utf8mb4_unicode_ci";
            sides.execute(
                    "CREATE TABLE t (c VARCHAR(20) COLLATE " + collation + " NOT NULL, KEY (c(2)))",
                    ("INSERT INTO t SELECT l FROM %1$s a UNION ALL SELECT CONCAT(a.l, b.l) FROM %1$s a, %1$s b"
                                    + " UNION ALL SELECT CONCAT(a.l, b.l, c.l) FROM %1$s a, %1$s b, %1$s c")
                            .formatted(letters));

            assertThat(Sides.run(sides.builder().rule(TableRule.on("*.t").chunkRows(2)))
                            .counts())
                    .isEqualTo(Counts.rows(84, 84));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"latin1", "cp1250", "utf8mb4"})
    void errorValueOfAnEnumIsNotItsEmptyLabel(String charset) {
        try (Sides sides = Sides.create()) {
            sides.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, e ENUM('', 'a') CHARACTER SET " + charset + ")",
                    "INSERT INTO t VALUES (1, 1), (2, 1)");
            sides.target().execute("SET sql_mode = ''; UPDATE t SET e = 'none' WHERE id = 1");

            assertThat(Sides.run(sides.builder()).counts()).isEqualTo(new Counts(2, 2, 0, 0, 1, 0, 0));
        }
    }

    @EachServer
    void binaryKeyIsLookedUpAsDigitsInANumericColumn(Server server) {
        try (Sides sides = Sides.on(ServerPair.of(server))) {
            sides.source().execute("CREATE TABLE t (id VARBINARY(9) PRIMARY KEY); INSERT INTO t VALUES ('12'), ('13')");
            // The bytes of '13', read as a number.
            sides.target().execute("CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (12), (12595)");

            assertThat(Sides.run(sides.builder()).counts()).isEqualTo(new Counts(2, 2, 1, 1, 0, 0, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PRIMARY KEY (id, r)", "PRIMARY KEY (r, id), UNIQUE (id)"})
    void nullWhereTheOtherSideHasAKeyColumnIsAChange(String targetKeys) {
        try (Sides sides = Sides.create()) {
            sides.source().execute("CREATE TABLE t (id INT, r INT, PRIMARY KEY (id)); INSERT INTO t VALUES (1, NULL)");
            sides.target()
                    .execute(
                            "CREATE TABLE t (id INT NOT NULL, r INT, " + targetKeys + "); INSERT INTO t VALUES (1, 0)");

            assertThat(Sides.run(sides.builder()).counts()).isEqualTo(new Counts(1, 1, 0, 0, 1, 0, 0));
        }
    }
}
