package io.syncdiff.schema.structure;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Finding;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.ServerPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

class MigrationTest {
    @EachPair
    void faithfulCopyIsAlikeAndEachAccidentIsFoundAndMended(ServerPair servers) throws IOException {
        try (Trial trial = new Trial(servers)) {
            trial.createShop();
            trial.copy();
            assertThat(trial.findings())
                    .filteredOn(finding -> finding.kind() != Kind.COLLATION)
                    .isEmpty();

            trial.run(trial.target, """
                    SET sql_mode = '';
                    ALTER TABLE purchase DROP FOREIGN KEY buyer;
                    ALTER TABLE purchase ADD CONSTRAINT buyer FOREIGN KEY (customer_id) REFERENCES customer (id);
                    ALTER TABLE purchase MODIFY total DECIMAL(20, 2) AS (qty + 1 * price) STORED, ALTER price SET DEFAULT 0.05;
                    ALTER TABLE customer DROP KEY by_email, ADD KEY by_email (email), DROP KEY by_bio, DROP tags, ADD junk INT,
                      MODIFY email VARCHAR(40) NULL COMMENT 'kept', MODIFY nickname VARCHAR(10) DEFAULT NULL,
                      MODIFY mood ENUM('ok', 'a,b') NOT NULL DEFAULT 'ok', MODIFY ratio FLOAT NOT NULL DEFAULT 1.5,
                      MODIFY seen DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3), ALTER token SET DEFAULT 'aB';
                    ALTER TABLE customer AUTO_INCREMENT = 2;
                    ALTER TABLE purchase MODIFY id BIGINT NOT NULL, DROP PRIMARY KEY;
                    DROP TABLE place;
                    CREATE TABLE leftover (id INT);
                    DROP VIEW big_sums;
                    CREATE OR REPLACE SQL SECURITY INVOKER VIEW small (k, q) AS
                      SELECT id, qty FROM purchase WHERE qty <= 5 WITH LOCAL CHECK OPTION;
                    DROP TRIGGER tidy;
                    DROP FUNCTION tax;
                    DROP PROCEDURE tax;
                    ALTER EVENT sweep DISABLE;
                    DELIMITER //
                    CREATE PROCEDURE tax(INOUT n INT) READS SQL DATA SQL SECURITY INVOKER
                      BEGIN SELECT COUNT(*) INTO n FROM purchase WHERE note = "a b"; END//
                    """);
            List<String> expected = new ArrayList<>(List.of(
                    "missing-foreign-key purchase buyer",
                    "altered-generation purchase total",
                    "lost-default purchase price",
                    "lost-auto-increment purchase id",
                    "missing-key purchase PRIMARY",
                    "missing-key customer by_email",
                    "missing-index customer by_bio",
                    "missing-column customer tags",
                    "extra-column customer junk",
                    "narrower-type customer email",
                    "lost-not-null customer email",
                    "lost-default customer nickname",
                    "narrower-type customer mood",
                    "added-not-null customer ratio",
                    "lost-default customer seen",
                    "lost-default customer token",
                    "auto-increment-counter customer id",
                    "missing-table place",
                    "extra-table leftover",
                    "missing-view big_sums",
                    "altered-view small",
                    "missing-trigger tidy",
                    "missing-routine tax function",
                    "altered-routine tax procedure",
                    "altered-event sweep"));
            if (servers.source().flavor() != Flavor.MYSQL57) {
                trial.target.execute(
                        "SET sql_mode = ''; ALTER TABLE purchase DROP CONSTRAINT sane;"
                                + " ALTER TABLE purchase ADD CONSTRAINT sane CHECK (qty > 0 AND note IS NULL OR note NOT LIKE 'é''%')");
                expected.add("missing-check purchase sane");
            }
            trial.assertMends(expected.toArray(String[]::new));
            assertThat(trial.target.query("SHOW CREATE TABLE customer").get(0).get(1))
                    .contains("COMMENT 'kept'");
        }
    }

    @EachPair
    void remediesBuildAWholeSchemaFromNothing(ServerPair servers) throws IOException {
        try (Trial trial = new Trial(servers)) {
            trial.createShop();
            trial.assertMends(
                    "missing-table customer",
                    "missing-table purchase",
                    "missing-table log",
                    "missing-table place",
                    "missing-view sums",
                    "missing-view rolled",
                    "missing-view big_sums",
                    "missing-view small",
                    "missing-view spellings",
                    "missing-trigger tidy",
                    "missing-trigger audit",
                    "missing-routine tax function",
                    "missing-routine tax procedure",
                    "missing-event sweep");
            trial.target.execute("SET sql_mode = ''; INSERT INTO customer (email) VALUES ('a');"
                    + " INSERT INTO purchase (customer_id, note) VALUES (10, 'it''s \\\\')");
            assertThat(trial.target.queryValue("SELECT line FROM log")).isEqualTo("Yes 😀");
            assertThat(trial.target.queryValue("SELECT name FROM customer")).isEqualTo("O'Né\\il");
        }
    }

    @EachPair
    void emojiThatTheCatalogShowsAsAQuestionMarkIsNeverTakenForOne(ServerPair servers) throws IOException {
        try (Trial trial = new Trial(servers)) {
            String script = """
                    CREATE TABLE t (a VARCHAR(9) DEFAULT '%1$s', b VARCHAR(9) DEFAULT 'x😀', c ENUM('%1$s', 'y'));
                    CREATE VIEW v AS SELECT '%1$s' AS face;
                    CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.a = '%1$s';
                    """;
            trial.run(trial.source, script.formatted("😀"));
            trial.run(trial.target, script.formatted("?"));
            assertThat(Trial.graded(Finding.Grade.UNCHECKED, trial.findings()))
                    .containsExactly("unseen-characters t c");
            trial.assertMends("lost-default t a", "altered-view v", "altered-trigger g");
            assertThat(trial.target.queryValue("SELECT face FROM v")).isEqualTo("😀");
        }
    }
}
