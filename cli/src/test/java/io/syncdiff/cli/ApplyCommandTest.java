package io.syncdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.testkit.Endpoint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApplyCommandTest extends TwoSchemas {
    @BeforeEach
    void drift() {
        target.execute("UPDATE t SET v = 'secret' WHERE id = 1; DELETE FROM t WHERE id = 2");
    }

    private List<String> values() {
        return target.queryColumn("SELECT v FROM t ORDER BY id");
    }

    @Test
    void aDryRunWritesNothingAndApplyingEndsOnEqual() {
        run("", "apply").exits(2).complains("Compare first");
        run("").exits(1);
        run("", "apply", "--dry-run").exits(0).prints("Rows that would be repaired: 2, skipped: 0");
        assertThat(values()).containsExactly("secret", "c");
        run("", "apply").exits(0).prints("Rows repaired: 2", "Comparing again");
        assertThat(values()).containsExactly("a", "b", "c");
        run("", "apply").exits(0).prints("no repairs");
    }

    @Test
    void anotherAccountWrites() {
        String on = " ON " + target.name() + ".*";
        String reader = target.server()
                .newAccount("SELECT, TRIGGER" + on)
                .in(target.name())
                .url();
        Endpoint writer = target.server().newAccount("SELECT, INSERT, UPDATE, TRIGGER" + on);
        String from = source.endpoint().url();
        Outcome.of(withOutput("--check-data-only", from, reader)).exits(1);
        Outcome.of("apply", from, reader).exits(2).complains("--output-dir");
        Outcome.of(withOutput("apply", from, reader)).exits(3).complains("denied", "--apply-user");
        Outcome.of(
                        Map.of("SYNCDIFF_APPLY_PASSWORD", writer.password()),
                        withOutput("apply", "--check-data-only", "--apply-user", writer.user(), from, reader))
                .exits(0);
    }

    @Test
    void aSkippedRepairIsNamedAndTheNextApplyMendsIt() {
        run("").exits(1);
        target.execute("UPDATE t SET v = 'newer' WHERE id = 1");
        assertThat(run("", "apply", "--dry-run", "--redact-values").exits(1).out())
                .doesNotContain("secret");
        assertThat(run("", "apply")
                        .exits(1)
                        .prints("matched nothing", "`id` = 1")
                        .out())
                .doesNotContain("apply apply");
        assertThat(output().resolve("skipped-repairs.txt")).content().contains("update.sql, line");
        assertThat(values()).containsExactly("newer", "b", "c");
        run("", "apply").exits(0);
        assertThat(output().resolve("skipped-repairs.txt")).doesNotExist();
    }

    @Test
    void theReviewFolderNeedsAFlagAndAFilterNarrowsWhatIsApplied() {
        both("CREATE TABLE u (id INT PRIMARY KEY)");
        target.execute("INSERT INTO u VALUES (1)", "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET @x = 1");
        run("").exits(1);
        run("", "apply", "--no-verify", "--tables", target.name() + ".t")
                .exits(1)
                .prints("--fire-triggers");
        assertThat(values()).containsExactly("a", "c");
        assertThat(target.queryLong("SELECT COUNT(*) FROM u")).isOne();
        run("", "apply", "--fire-triggers", "--check-data-only").exits(0);
    }
}
