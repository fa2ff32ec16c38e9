package io.syncdiff.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Mode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TerminalSummaryTest {

    @Test
    void leadsWithTheVerdictAndCausesAndEndsWithWhatToRun() {
        String text = TerminalSummary.of(Results.mixed("orders", "secret"))
                .reportsIn(Path.of("out"))
                .applyCommand("syncdiff apply --config diff.toml")
                .render();

        assertThat(text).isEqualTo("""
                DIFFERENT  4 rows differ in 1 of 3 tables, and the structure differs in 1 place. (1.5 s)

                Causes
                  2 rows  Constant time shift: the target is 8 h later (shop.orders.paid)
                  1 row   Missing tail (shop.orders)
                  2 rows  No known pattern

                Tables
                  shop.orders  1 missing, 1 extra, 2 changed (paid, orders_note)

                Structure
                  shop.orders_v  the target lacks orders_v

                Not verified
                  shop.logs: the connection was lost

                Unchecked
                  shop.orders_u  the target lacks orders_u

                Not repaired
                  1 row  the row lies outside the range

                Notes
                  1 notice about structure, with no effect on the verdict
                  Skipped, since one side lacks them: shop.old_logs
                  Rows or columns left out: shop.orders
                  Written on the source during the run: shop.orders

                Next
                  Open the report:   out/report.html
                  Review the DDL:    out/structure-review.sql
                  Read the repairs:  out/fix-on-new
                  Apply them:        syncdiff apply --config diff.toml
                  Check the rest:    give the GRANTs that the report lists under "Structure", then run again
                  Verify the rest:   remove the causes under "Not verified", then run again
                """);
    }

    @Test
    void anEqualRunIsOneLine() {
        assertThat(TerminalSummary.of(Results.run(Results.equal("a", 1_234_567)))
                        .applyCommand("syncdiff apply")
                        .colored(true)
                        .render())
                .isEqualTo("\u001B[1;32mEQUAL\u001B[0m  1,234,567 rows in 1 table matched. (1.5 s)\n");
    }

    @Test
    void countsAloneAreNoVerdict() {
        assertThat(TerminalSummary.of(Results.run(Mode.COUNTS_ONLY, List.of(Results.unproved("a"))))
                        .render())
                .startsWith("NO VERDICT  The row counts of 1 table match; values were not compared.");
    }

    @Test
    void namesCannotSteerTheTerminalAndManyTablesFitAScreen() {
        String text = TerminalSummary.of(Results.run(
                        Mode.FULL,
                        IntStream.range(0, 500)
                                .mapToObj(i -> Results.damaged(Results.HOSTILE + i, "x"))
                                .toList()))
                .render();

        assertThat(text).contains("... and 490 more", "1,000 rows").doesNotContain("\u001B", "\u202E", "\nDROP");
        assertThat(text.lines()).hasSizeLessThan(35);
    }
}
