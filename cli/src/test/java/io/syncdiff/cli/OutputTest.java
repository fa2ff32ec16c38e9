package io.syncdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.testkit.FaultProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Exit statuses, and the lines and files that scripts read. */
class OutputTest extends TwoSchemas {
    private Path log() {
        return output().resolve("sync_diff.log");
    }

    @Test
    void equalRunPrintsAndLogsWhatScriptsSearchFor() throws IOException {
        Outcome outcome = run("").exits(0);
        assertThat(outcome.out().lines())
                .startsWith(
                        "A total of 1 tables need to be compared",
                        "Comparing the table structure of " + quoted("t") + " ... equivalent",
                        "Comparing the table data of " + quoted("t") + " ... equivalent",
                        "A total of 1 table have been compared and all are equal.",
                        "You can view the comparison details through '" + log() + "'");
        assertThat(outcome.out()).contains("EQUAL").doesNotContain("\u001B", "\r");
        assertThat(outcome.err()).isEmpty();
        assertThat(output().resolve("summary.txt")).content().contains("following tables are equivalent");

        run("").exits(0);
        assertThat(Files.readAllLines(log()))
                .allMatch(
                        line -> line.matches(
                                "\\[\\d{4}/\\d\\d/\\d\\d [\\d:.]{12} [+-]\\d\\d:\\d\\d] \\[[A-Z]+] \\[\\w+\\.java:\\d+] \\[\".*]"))
                .filteredOn(line -> line.contains("check pass!!!"))
                .hasSize(2);
    }

    @Test
    void differencesAreNamedAndTheFixFilesMendThem() throws IOException {
        both("CREATE TABLE same (id INT PRIMARY KEY)");
        target.execute("UPDATE t SET v = 'x' WHERE id = 1; DELETE FROM t WHERE id = 2");
        run("").exits(1)
                .prints(
                        "Comparing the table data of " + quoted("t") + " ... failure\n",
                        "The data of " + quoted("t") + " is not equal\nThe rest of tables are all equal.\n",
                        "A total of 2 tables have been compared, 1 tables finished, 1 tables failed, 0 tables skipped.",
                        "The patch file has been generated in \n\t'" + output() + "/fix-on-new/'\n");
        assertThat(log()).content().contains("check failed!!!").doesNotContain("check pass!!!");

        applyFixFiles("new");
        run("").exits(0);
    }

    @Test
    void debugLogHoldsStatementsButNoValueOrPassword() {
        both("CREATE TABLE k (id VARCHAR(20) PRIMARY KEY, n BIGINT UNIQUE);"
                + "INSERT INTO k VALUES ('private1', 987654321), ('private2', 987654322), ('private3', 987654323)");
        target.execute("UPDATE k SET n = 987654324 WHERE id = 'private2'");
        Outcome outcome = run("""
                splitter-strategy = 'limit'
                task.target-configs = ['small']
                table-configs.small = { target-tables = ['*.*'], chunk-size = 1 }
                """, "-L", "debug").exits(1);
        String[] secrets = {
            "private",
            "70726976617465",
            "98765432",
            source.endpoint().password(),
            target.endpoint().password()
        };
        assertThat(log())
                .content()
                .contains("choose limit splitter", "as CHECKSUM FROM " + quoted("k"))
                .doesNotContain(secrets);
        assertThat(outcome.out() + outcome.err()).doesNotContain(secrets);
    }

    @Test
    void randomSplitterIsLogged() {
        run("""
                splitter-strategy = 'random'
                task.target-configs = ['small']
                table-configs.small = { target-tables = ['*.*'], chunk-size = 1 }
                """).exits(0);
        assertThat(log()).content().contains("split range by random");
    }

    @Test
    void logLevelSilencesLesserLines() {
        run("", "--log-level=fatal").exits(0);
        assertThat(log()).isEmptyFile();
    }

    @Test
    void oneSidedTableIsADifferenceUnlessSkipped() {
        source.execute("CREATE TABLE gone (id INT)");
        target.execute("CREATE TABLE fresh (id INT)");
        String[] lines = {
            "The data of " + quoted("gone") + " does not exist in downstream database",
            "The data of " + quoted("fresh") + " does not exist in upstream database"
        };
        run("").exits(1).prints(lines);
        run("skip-non-existing-table = true")
                .exits(0)
                .prints(lines)
                .prints(
                        "Comparing the table data of " + quoted("gone") + " ...skipped",
                        "0 tables failed, 2 tables skipped.");
        assertThat(run("", "--skip-non-existing-table").out()).doesNotContain(quoted("gone") + " ... equivalent");
        run("skip-non-existing-table = true", "--skip-non-existing-table=false").exits(1);
    }

    @Test
    void structureOnlyRunExitsByStructureAndClaimsNothingOfRows() {
        target.execute("DELETE FROM t");
        assertThat(run("", "--check-struct-only").exits(0).out())
                .doesNotContain("are equal", "table data", "NO VERDICT");
        run("check-struct-only = true", "--check-struct-only=false").exits(1);

        target.execute("ALTER TABLE t DROP COLUMN v");
        run("check-struct-only = true").exits(1).prints("The structure of " + quoted("t") + " is not equal\n");
    }

    @Test
    void dataOnlyRunPassesOverIndexes() {
        source.execute("CREATE INDEX i ON t (v)");
        run("").exits(1).prints("Comparing the table structure of " + quoted("t") + " ... failure");
        run("check-struct-only = true", "--check-data-only").exits(0).prints("all are equal");
        run("accept-findings = [{ kind = 'missing-index', table = '$db.t', subject = 'i' }]")
                .exits(0);
    }

    @Test
    void countsOnlyRunNeverSaysEqual() {
        assertThat(run("", "--counts-only").exits(3).out()).doesNotContain("all equal", "are equal", "EQUAL");
        assertThat(log()).content().doesNotContain("check pass");
        target.execute("DELETE FROM t WHERE id = 1");
        run("check-counts-only = true").exits(1);
    }

    @Test
    void planReadsNoRowsAndWritesNothing() {
        try (FaultProxy proxy = source.server().newProxy()) {
            String url = source.endpoint().via(proxy).url();
            Outcome.of(withOutput("--plan", url, target.endpoint().url()))
                    .exits(0)
                    .prints(source.name() + ".t", "id", "sha256");
            assertThat(proxy.statements()).isNotEmpty().noneMatch(sql -> sql.contains("SHA2(") && sql.contains("`v`"));
        }
        assertThat(output()).doesNotExist();
    }

    @Test
    void outputSwitchesDecideWhatIsWritten() {
        target.execute("UPDATE t SET v = 'private' WHERE id = 1");
        run("export-json-lines = true", "--export-fix-sql=false").exits(1);
        assertThat(output().resolve("differences.jsonl")).content().contains("private");
        assertThat(output().resolve("fix-on-new")).doesNotExist();

        run("", "--redact-values").exits(1);
        assertThat(output().resolve("report.json")).content().doesNotContain("private");
    }

    @Test
    void withoutAnOutputFolderATemporaryOneIsMade() throws IOException {
        Outcome.of(
                        Map.of("TMPDIR", folder.toString()),
                        source.endpoint().url(),
                        target.endpoint().url())
                .exits(0);
        try (Stream<Path> made = Files.list(folder)) {
            assertThat(made).singleElement().satisfies(one -> {
                assertThat(one.getFileName().toString()).startsWith("sync-diff.output.");
                assertThat(one.resolve("report.json")).exists();
            });
        }
    }

    @Test
    void outputFolderThatCannotBeMadeIsNoVerdict() throws IOException {
        Files.writeString(output(), "a file");
        run("").exits(3).prints("Error in comparison process:").complains("Cannot write in the output folder");
    }

    @Test
    void terminalGetsAProgressLineWithSpeedAndTimeLeft() {
        both("INSERT INTO t SELECT 10 + a.id * 100 + b.id * 10 + c.id, 'x' FROM t a, t b, t c; ANALYZE TABLE t");
        String config = config("""
                limits.max-rows-per-second = 20
                task.target-configs = ['small']
                table-configs.small = { target-tables = ['*.*'], chunk-size = 2 }
                """);
        Outcome outcome = Outcome.of(true, Map.of(), prompt -> "", "-C", config).exits(0);
        assertThat(outcome.out())
                .containsPattern("\r.*\\d+%, \\d+ rows/s, 0:00:0\\d left")
                .contains("\r\u001B[KA total of 1 table have")
                .doesNotContain("equivalent");
    }

    @Test
    void controlCharactersInNamesStayText() {
        source.execute("CREATE TABLE `a\u001B[2J\nb` (id INT)");
        assertThat(run("").exits(1).out()).contains("a\\u001b[2J\\nb").doesNotContain("\u001B");
    }
}
