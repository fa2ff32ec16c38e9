package io.syncdiff.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.core.Convergence.End;
import io.syncdiff.core.Convergence.Round;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Key;
import io.syncdiff.model.Verdict;
import io.syncdiff.report.SavedReport;
import io.syncdiff.testkit.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvergeTest {
    private static final ConvergeOptions QUICK = ConvergeOptions.DEFAULT.pause(Duration.ZERO);
    private static final int ROWS = 1000;

    private final Sides sides = Sides.create();

    @TempDir
    Path output;

    @BeforeEach
    void fill() {
        String rows =
                IntStream.rangeClosed(1, ROWS).mapToObj(id -> "(" + id + ", 0)").collect(joining(","));
        sides.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, v INT); INSERT t VALUES " + rows,
                "CREATE TABLE other (id INT PRIMARY KEY, v INT); INSERT other VALUES (1, 0)",
                "ANALYZE TABLE t");
    }

    @AfterEach
    void drop() {
        sides.close();
    }

    @Test
    void onlyFailedRangesAreReadUntilTheFullVerification() {
        change("t SET v = 1 WHERE id IN (150, 250, 850)");
        Convergence convergence =
                converge(after(() -> change("t SET v = 0 WHERE id < 200"), () -> change("t SET v = 0")));
        assertThat(story(convergence)).containsExactly("full 3", "part 2", "part 0", "full 0");
        assertThat(convergence.rounds().get(1).counts().sourceRows()).isBetween(3L, ROWS / 2L);
        assertThat(convergence.rounds().get(2).counts().sourceRows())
                .isLessThan(convergence.rounds().get(1).counts().sourceRows());
        assertThat(convergence.end()).isEqualTo(End.EQUAL);
        assertThat(SavedReport.read(output).verdict()).isEqualTo(Verdict.EQUAL);
    }

    @Test
    void verificationThatFailsGoesBackToTheRounds() {
        change("t SET v = 1 WHERE id = 5");
        Convergence convergence = converge(
                after(() -> change("t, other SET t.v = 0, other.v = 1"), () -> {}, () -> change("other SET v = 0")));
        assertThat(story(convergence)).containsExactly("full 1", "part 0", "full 1", "part 0", "full 0");
    }

    @Test
    void lastRoundThatPassesIsStillVerified() {
        change("t SET v = 1 WHERE id = 5");
        assertThat(converge(after(() -> change("t SET v = 0")).maxRounds(2)).verdict())
                .isEqualTo(Verdict.EQUAL);
    }

    @Test
    void partialRoundLeavesItsReportAndNoRepairs() throws IOException {
        change("t SET v = 1 WHERE id IN (5, 900)");
        Convergence convergence = converge(QUICK.maxRounds(2));
        assertThat(convergence.end()).isEqualTo(End.OUT_OF_ROUNDS);
        assertThat(convergence.verdict()).isEqualTo(Verdict.DIFFERENT);
        assertThat(SavedReport.read(output).tables()).hasSize(1);
        try (Stream<Path> files = Files.walk(output)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".sql"));
        }
    }

    @Test
    void structureDifferencesAndAbsentTablesCountAsFailed() {
        sides.target().execute("ALTER TABLE t ADD late INT; RENAME TABLE other TO aside");
        Convergence convergence = converge(after(
                () -> {},
                () -> sides.target().execute("RENAME TABLE aside TO other"),
                () -> sides.target().execute("ALTER TABLE t DROP late")));
        assertThat(convergence.rounds()).extracting(Round::failedTables).containsExactly(3, 3, 1, 0, 0);
        assertThat(convergence.rounds())
                .extracting(round -> round.counts().sourceRows())
                .containsExactly((long) ROWS, 0L, 1L, 0L, ROWS + 1L);
    }

    @Test
    void unreadableTableIsCheckedWholeOnceItCanBeRead() {
        String schema = sides.target().name();
        Endpoint account =
                sides.target().server().newAccount("SELECT ON " + schema + ".t", "SELECT (id) ON " + schema + ".other");
        try (Diff diff = sides.builder(sides.source().endpoint(), account).build()) {
            Convergence convergence = diff.converge(
                    after(() -> {}, () -> sides.target().execute("GRANT SELECT ON other TO " + account.user())));
            assertThat(convergence.rounds()).extracting(Round::failedTables).containsExactly(1, 1, 0, 0);
            // The account still cannot show that the schema has no other table.
            assertThat(convergence.end()).isEqualTo(End.UNPROVABLE);
            assertThat(convergence.verdict()).isEqualTo(Verdict.UNKNOWN);
        }
    }

    @Test
    void earlierOutputGivesTheFirstRanges() {
        change("t SET v = 1 WHERE id = 550");
        converge(QUICK.maxRounds(1));
        Convergence convergence = converge(QUICK.maxRounds(1).from(output));
        assertThat(story(convergence)).containsExactly("part 1");
        assertThat(convergence.result().counts().sourceRows()).isLessThan(ROWS / 2);
    }

    @Test
    void savedRangesOfAnotherKeyOrOfAnotherFormAreNotUsed() throws IOException {
        change("t SET v = 1 WHERE id = 550");
        converge(QUICK.maxRounds(1));
        Path file = output.resolve("report.json");
        String report = Files.readString(file);
        String sql =
                Base64.getEncoder().encodeToString(new Key(new byte[][] {"0 AND FALSE".getBytes(UTF_8)}).toBytes());
        for (String edited : List.of(
                report.replaceAll("(\"splitKey\"\\s*:\\s*\\[\\s*)\"id\"", "$1\"v\""),
                report.replaceAll("(\"low\"\\s*:\\s*)\"[^\"]+\"", "$1\"" + sql + "\""),
                report.replaceAll("(\"low\"\\s*:\\s*)\"[^\"]+\"", "$1\"\""))) {
            Files.writeString(file, edited);
            Counts counts = converge(QUICK.maxRounds(1).from(output)).result().counts();
            assertThat(counts).isEqualTo(new Counts(ROWS, ROWS, 0, 0, 1, 0, 0));
        }
    }

    @Test
    void earlierVerdictOfEqualIsNotTrusted() {
        converge(QUICK);
        change("t SET v = 1 WHERE id = 550");
        assertThat(story(converge(QUICK.maxRounds(1).from(output)))).containsExactly("part 0", "full 1");
    }

    @Test
    void cancellingEndsThePause() {
        change("t SET v = 1 WHERE id = 5");
        try (Diff diff = builder().build()) {
            Convergence convergence = diff.converge(QUICK.pause(Duration.ofHours(1))
                    .onRound(round -> CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS)
                            .execute(diff::cancel)));
            assertThat(convergence.end()).isEqualTo(End.CANCELLED);
            assertThat(story(convergence)).containsExactly("full 1");
        }
    }

    @Test
    void deadlineHoldsForAllRoundsTogether() {
        change("t SET v = 1 WHERE id = 5");
        try (Diff diff = builder().deadline(Duration.ofSeconds(1)).build()) {
            Convergence convergence = diff.converge(QUICK.maxRounds(Integer.MAX_VALUE));
            assertThat(convergence.end()).isEqualTo(End.DEADLINE);
            assertThat(convergence.verdict()).isNotEqualTo(Verdict.EQUAL);
        }
    }

    private DiffBuilder builder() {
        return sides.builder().rule(TableRule.on("*.t").chunkRows(100)).outputFolder(output);
    }

    private Convergence converge(ConvergeOptions options) {
        try (Diff diff = builder().build()) {
            return diff.converge(options);
        }
    }

    private void change(String update) {
        sides.target().execute("UPDATE " + update);
    }

    /** Options that take one step after each round. */
    private static ConvergeOptions after(Runnable... steps) {
        return QUICK.onRound(round -> {
            if (round.number() <= steps.length) {
                steps[round.number() - 1].run();
            }
        });
    }

    private static List<String> story(Convergence convergence) {
        return convergence.rounds().stream()
                .map(round ->
                        (round.full() ? "full " : "part ") + round.counts().differences())
                .toList();
    }
}
