package io.syncdiff.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Mode;
import io.syncdiff.model.TableName;
import io.syncdiff.spill.PendingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReportsTest {
    @TempDir
    Path folder;

    @Test
    void theSummaryHasUpstreamsForm() throws IOException {
        Reports.write(
                Results.run(Results.equal("a", 12), Results.damaged("b", "x"), Results.skipped("c")), folder, false);

        assertThat(read(Reports.SUMMARY).replace("\n\n\n\n", "\n~\n")).isEqualTo("""
                Summary
                ~
                Source Database
                ~
                host = "db1"
                port = 3306
                user = "check"
                sql-mode = "ANSI"

                Target Databases
                ~
                host = "db2"
                port = 4000
                user = "check"
                snapshot = "4455"

                Comparison Result
                ~
                The table structure and data in following tables are equivalent

                +------------+---------+-----------+
                |   TABLE    | UPCOUNT | DOWNCOUNT |
                +------------+---------+-----------+
                | `shop`.`a` |      12 |        12 |
                +------------+---------+-----------+


                The following tables contains inconsistent data

                +------------+---------+--------------------+----------------+---------+-----------+
                |   TABLE    | RESULT  | STRUCTURE EQUALITY | DATA DIFF ROWS | UPCOUNT | DOWNCOUNT |
                +------------+---------+--------------------+----------------+---------+-----------+
                | `shop`.`b` | succeed | true               | +3/-3          |    1000 |      1000 |
                | `shop`.`c` | skipped | false              | +0/-0          |       0 |         0 |
                +------------+---------+--------------------+----------------+---------+-----------+


                Time Cost: 1.5s
                Average Speed: 2.000000MB/s
                """);
    }

    @ParameterizedTest
    @EnumSource(names = {"FULL", "COUNTS_ONLY"})
    void whatWasNotProvedIsNeverEquivalentAndNeverPasses(Mode mode) throws Exception {
        Reports.write(
                Results.run(mode, List.of(mode == Mode.FULL ? Results.unread("a") : Results.unproved("a"))),
                folder,
                false);

        assertThat(read(Reports.SUMMARY)).contains("`shop`.`a`").doesNotContain("equivalent");
        assertThat(junit("count(//testcase[not(*)])")).isEqualTo("0");
        assertThat(junit("//testsuite/@errors")).isNotEqualTo("0");
    }

    @Test
    void aRunOfStructureAlonePassesForTheStructureAndForNoTable() throws Exception {
        Reports.write(Results.run(Mode.STRUCTURE_ONLY, List.of(Results.unproved("a"))), folder, false);

        assertThat(read(Reports.SUMMARY)).contains("`shop`.`a`").doesNotContain("equivalent");
        assertThat(junit("//testcase[not(*)]/@name")).isEqualTo("structure");
        assertThat(junit("//testcase[skipped]/@name")).isEqualTo("a");
        assertThat(read(Reports.HTML)).contains("<h1>Same structure</h1>", "rows were not compared");
    }

    @Test
    void aRunOfRowsAloneSaysNothingForTheStructure() throws IOException {
        Reports.write(Results.run(Mode.DATA_ONLY, List.of(Results.equal("a", 1))), folder, false);
        assertThat(read(Reports.SUMMARY)).contains("structure was not compared").doesNotContain("structure and data");
    }

    @Test
    void junitHasATestForEachTableAndStaysWellFormed() throws Exception {
        Reports.write(Results.mixed(Results.HOSTILE, "x"), folder, false);

        assertThat(junit(
                        "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)"))
                .isEqualTo("6212");
        assertThat(junit("//testcase[not(*)]/@name")).isEqualTo("items");
        assertThat(junit("//testcase[1]/@name")).startsWith("</script><img");
        assertThat(junit("//testcase[1]/failure"))
                .contains("1 missing, 1 extra, 2 changed", "8 h later (2 rows in paid)");
        assertThat(junit("//testcase[@name='logs']/error/@message")).isEqualTo("the connection was lost");
    }

    @Test
    void rowDataIsOnlyInFilesThatTheOwnerAloneCanRead() throws IOException {
        Reports.write(Results.mixed("orders", "secret"), folder, false);

        for (String name : List.of(Reports.JSON, Reports.HTML)) {
            assertThat(read(name)).contains("secret");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
                    .isEqualTo("rw-------");
        }
        for (String name : List.of(Reports.SUMMARY, Reports.JUNIT, Reports.STRUCTURE_REVIEW)) {
            assertThat(read(name)).doesNotContain("secret", "7700", "2024-05");
        }
    }

    @Test
    void redactionKeepsCausesAndLeavesOutValuesKeysAndBounds() throws IOException {
        Reports.write(Results.mixed("orders", "secret"), folder, true);

        String bound = Base64.getEncoder().encodeToString(Results.BOUND.toBytes());
        for (String name : folder.toFile().list()) {
            assertThat(Reports.FILE_NAMES).contains(name);
            assertThat(read(name)).doesNotContain("secret", "7700", "770999", "2024-05", bound);
        }
        assertThat(read(Reports.HTML)).contains("8 h later", "from 80% to 100% of the rows");
    }

    @Test
    void theReviewFileMendsDifferencesInOrderDropsNoDataAndGoesWhenNothingIsLeft() throws IOException {
        TableName name = new TableName("shop", Results.HOSTILE);
        Reports.write(
                Results.run(
                        Mode.FULL,
                        List.of(Results.equal("a", 1)),
                        Finding.of(Finding.Kind.UNSEEN_TRIGGERS, name, "", "unseen", "GRANT TRIGGER ON a.* TO x;"),
                        Finding.of(Finding.Kind.MISSING_VIEW, name, "", "no view", "CREATE VIEW v AS SELECT * FROM t;"),
                        Finding.of(Finding.Kind.EXTRA_TABLE, name, "", "extra", "DROP TABLE `a\nb`;"),
                        Finding.of(Finding.Kind.MISSING_INDEX, name, "", "accepted", "CREATE INDEX i ON a (b);")
                                .accept(),
                        Finding.of(Finding.Kind.MISSING_TABLE, name, "", "no table", "CREATE TABLE t (a INT);")),
                folder,
                false);

        assertThat(read(Reports.STRUCTURE_REVIEW)).contains("-- DROP TABLE");
        assertThat(read(Reports.STRUCTURE_REVIEW).lines().filter(line -> !line.isEmpty() && !line.startsWith("-- ")))
                .containsExactly("SET NAMES utf8mb4;", "CREATE TABLE t (a INT);", "CREATE VIEW v AS SELECT * FROM t;");

        Reports.write(Results.run(Results.equal("a", 1)), folder, false);
        assertThat(folder.resolve(Reports.STRUCTURE_REVIEW)).doesNotExist();
    }

    @Test
    void aWriteThatBreaksOffLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("old"), "whole");

        assertThatThrownBy(() -> PendingFile.write(file, PendingFile.Readers.OWNER, out -> {
                    out.write("half");
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(DiffException.class)
                .hasMessageContainingAll(file.toString(), "No space left");
        assertThat(file).hasContent("whole");
        assertThat(folder.toFile().list()).containsExactly("old");
    }

    @Test
    void anInterruptedThreadStillWritesItsReports() {
        Thread.currentThread().interrupt();
        try {
            Reports.write(Results.run(Results.unread("a")), folder.resolve("new"), false);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder.resolve("new").resolve(Reports.HTML)).isNotEmptyFile();
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private String junit(String path) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(folder.resolve(Reports.JUNIT).toFile()));
    }
}
