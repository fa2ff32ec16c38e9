package io.syncdiff.cli;

import org.junit.jupiter.api.Test;

class ConvergeCommandTest extends TwoSchemas {
    @Test
    void roundsAreShownAndALaterCommandGoesOnFromTheirOutput() {
        target.execute("DELETE FROM t WHERE id > 1");
        Outcome.of("converge", "--config", config(""), "--max-rounds", "2", "--pause", "1ms")
                .exits(1)
                .prints(
                        "Round 1 (full): 2 differing rows, 1 table failed, 3 rows read",
                        "Round 2 (re-check): 2 differing rows (was 2)",
                        "Not converged after 2 rounds",
                        "It writes no repairs");

        target.execute("INSERT t VALUES (2,'b'), (3,'c')");
        Outcome.of("converge", "--config", config(""), "--from", output().toString())
                .exits(0)
                .prints("Round 1 (re-check): 0 differing rows", "Round 2 (full verification)", "Converged after 2");
    }

    @Test
    void suggestedApplyCommandLacksTheOptionsOfConverge() {
        target.execute("DELETE FROM t WHERE id > 1");
        Outcome.of("converge", "--max-rounds", "1", "--pause=1s", "--config", config(""))
                .exits(1)
                .prints("syncdiff apply --config ");
    }
}
