package io.syncdiff.core;

import static io.syncdiff.core.Sides.run;
import static io.syncdiff.model.Finding.Kind.EXTRA_COLUMN;
import static io.syncdiff.model.Finding.Kind.MISSING_INDEX;
import static io.syncdiff.model.Finding.Kind.MISSING_TABLE;
import static io.syncdiff.model.Finding.Kind.MISSING_TRIGGER;
import static io.syncdiff.model.Finding.Kind.MISSING_VIEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.FaultProxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StructureTest {
    private final Sides sides = Sides.create();

    @BeforeEach
    void createSchemas() {
        sides.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT); INSERT INTO t VALUES (1, 2, 3)");
        sides.source().execute("""
                ALTER TABLE t ADD KEY by_a (a), ADD KEY by_b (b);
                CREATE TABLE lost (id INT);
                CREATE TRIGGER g BEFORE INSERT ON lost FOR EACH ROW BEGIN SET @a = 1; SET @b = ';'; END;
                CREATE VIEW v AS SELECT id FROM lost""");
    }

    @AfterEach
    void dropSchemas() {
        sides.close();
    }

    private static List<Finding.Kind> differences(DiffBuilder builder) {
        return run(builder)
                .findings()
                .filter(Finding::isDifference)
                .map(Finding::kind)
                .toList();
    }

    @Test
    void reviewFileMendsWhatTheRunFound(@TempDir Path folder) {
        DiffResult result = run(sides.builder().outputFolder(folder));
        assertThat(result.findings().map(Finding::kind))
                .containsExactlyInAnyOrder(MISSING_INDEX, MISSING_INDEX, MISSING_TABLE, MISSING_TRIGGER, MISSING_VIEW);
        assertThat(sides.table(result, "t").dataVerdict()).isEqualTo(Verdict.EQUAL);
        sides.target()
                .server()
                .runClient(folder.resolve("structure-review.sql"))
                .requireSuccess();
        run(sides.builder()).requireEqual();
    }

    @Test
    void acceptedFindingsAreReportedAndLeaveTheVerdictAlone() {
        DiffBuilder builder = sides.builder()
                .accept(MISSING_TABLE)
                .accept(MISSING_VIEW, "*.v")
                .accept(MISSING_INDEX, "*.t", "by_a");
        assertThat(differences(builder)).containsExactly(MISSING_INDEX);
        DiffResult result = run(builder.accept(MISSING_INDEX));
        result.requireEqual();
        assertThat(result.findings()).hasSize(4).allMatch(Finding::accepted);
    }

    @Test
    void renameThatWouldHideAnotherColumnIsRefused() {
        sides.target().execute("ALTER TABLE t DROP a");
        assertThatThrownBy(() -> run(sides.builder().rule(TableRule.on("*.t").renameColumn("a", "b"))))
                .isInstanceOf(DiffException.class)
                .hasMessageContaining("has as well");
    }

    @Test
    void skippedTableTakesItsTriggersWithIt() {
        assertThat(differences(sides.builder().skipOneSidedTables(true))).containsOnly(MISSING_INDEX, MISSING_VIEW);
    }

    @Test
    void dataOnlyModeFindsOnlyTablesAndColumnsAndAsksForNothingMore() {
        sides.target().execute("ALTER TABLE t ADD c INT");
        try (FaultProxy proxy = sides.source().server().newProxy()) {
            DiffBuilder builder = sides.builder(
                    sides.source().endpoint().via(proxy), sides.target().endpoint());
            assertThat(differences(builder.mode(Mode.DATA_ONLY)))
                    .containsExactlyInAnyOrder(MISSING_TABLE, EXTRA_COLUMN);
            assertThat(proxy.statements())
                    .noneMatch(sql -> sql.matches("(?s).*(KEY_COLUMN_USAGE|TRIGGERS|VIEWS|GRANTS).*"));
        }
    }

    @Test
    void tableThatTheAccountCannotSeeIsNeitherMissingNorEqual() {
        sides.source().execute("ALTER TABLE t DROP KEY by_a, DROP KEY by_b");
        sides.target().execute("CREATE TABLE lost (id INT)");
        Endpoint account =
                sides.target().server().newAccount("SELECT ON " + sides.target().name() + ".t");
        Route route = Route.schemas(sides.source().name(), sides.target().name());
        try (Diff diff = Diff.builder()
                .source(Database.of(sides.source().server().jdbcUrl()).route(route))
                .target(account.jdbcUrl())
                .tables(sides.target().name() + ".t", sides.target().name() + ".lost")
                .build()) {
            assertThat(diff.run().findings()).isEmpty();
            assertThatThrownBy(diff::structEqual)
                    .isInstanceOf(DiffException.class)
                    .hasMessageContaining("GRANT SELECT");
        }
    }
}
