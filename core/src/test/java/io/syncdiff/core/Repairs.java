package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.DiffResult;
import io.syncdiff.model.TableResult;
import io.syncdiff.repair.Applied;
import io.syncdiff.repair.ApplyOptions;
import io.syncdiff.repair.FixFile;
import io.syncdiff.testkit.ServerPair;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Repairs the same drift twice over: with the stock client, and with {@link Repair#apply()}. */
final class Repairs {
    private final ServerPair pair;
    private final Consumer<Sides> drift;
    private UnaryOperator<DiffBuilder> settings = builder -> builder;
    private Consumer<Sides> meanwhile = sides -> {};
    private Map<String, String> withheld = Map.of();
    private long skipped;

    Repairs(ServerPair pair, Consumer<Sides> drift) {
        this.pair = pair;
        this.drift = drift;
    }

    Repairs(ServerPair pair, String both, String source, String target) {
        this(pair, sides -> {
            sides.execute("SET sql_mode = ''", both);
            sides.source().execute("SET sql_mode = ''", source);
            sides.target().execute("SET sql_mode = ''", target);
        });
    }

    /** SQL for a table {@code name(n)} of the numbers from 0 to {@code 10^digits - 1}. */
    static String numbers(String name, int digits) {
        String digit = "(SELECT 0 d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5"
                + " UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9) d";
        StringBuilder sum = new StringBuilder("0");
        StringBuilder from = new StringBuilder("(SELECT 1) one");
        for (int i = 0; i < digits; i++) {
            sum.append(" + d").append(i).append(".d * 1").append("0".repeat(i));
            from.append(", ").append(digit).append(i);
        }
        return "CREATE TEMPORARY TABLE " + name + " AS SELECT " + sum + " AS n FROM " + from + ";";
    }

    /** Every row of the target. */
    private static List<Object> state(Sides sides) {
        return Oracle.read(sides).values().stream()
                .<Object>map(Oracle.Contents::target)
                .toList();
    }

    Repairs with(UnaryOperator<DiffBuilder> change) {
        settings = change;
        return this;
    }

    /** Writes to the target between comparing and applying, so that the guards of that many rows fail. */
    Repairs meanwhile(String sql, long rows) {
        meanwhile = sides -> sides.target().execute(sql);
        skipped = rows;
        return this;
    }

    /** By table, a pattern for part of each reason for which rows get no repair. Other tables must have none. */
    Repairs withholding(Map<String, String> reasons) {
        withheld = reasons;
        return this;
    }

    /** Checks that applying mends all that it should, that applying again changes nothing, and then the outcome. */
    void check(Consumer<Sides> outcome) {
        for (boolean client : List.of(true, false)) {
            try (Sides sides = Sides.on(pair)) {
                drift.accept(sides);
                try (Diff diff = settings.apply(sides.builder()).build();
                        Repair repair = diff.planRepair()) {
                    DiffResult before = repair.comparison().orElseThrow();
                    checkWithheld(before);
                    meanwhile.accept(sides);
                    long rows = repair.files().stream().mapToLong(FixFile::rows).sum();
                    assertThat(rows).isEqualTo(before.counts().differences() - withheldRows(before));
                    if (client) {
                        applyTwiceWithClient(sides, before);
                    } else {
                        applyTwice(sides, repair, rows);
                    }
                    if (skipped == 0) {
                        DiffResult after = repair.verify();
                        assertThat(after.counts().differences())
                                .as(after.reasons().toString())
                                .isEqualTo(withheldRows(before));
                        assertThat(after.tables())
                                .allMatch(table -> table.coverage().gaps().isEmpty());
                    }
                }
                outcome.accept(sides);
            }
        }
    }

    /** As {@link #check}, where the outcome is that both sides hold the same rows. */
    void checkEqual() {
        check(sides -> Oracle.read(sides).forEach((table, contents) -> {
            assertThat(contents.onlyInSource()).as(table).isEmpty();
            assertThat(contents.onlyInTarget()).as(table).isEmpty();
        }));
    }

    private static void applyTwiceWithClient(Sides sides, DiffResult before) {
        sides.applyFixFiles(before);
        List<Object> once = state(sides);
        sides.applyFixFiles(before);
        assertThat(state(sides)).isEqualTo(once);
    }

    private void applyTwice(Sides sides, Repair repair, long rows) {
        List<Object> untouched = state(sides);
        Applied rehearsal = repair.apply(ApplyOptions.DEFAULT.withDryRun(true));
        assertThat(state(sides)).isEqualTo(untouched);
        assertThat(rehearsal.mendedRows() + rehearsal.skippedRows()).isEqualTo(rows);
        assertThat(rehearsal.skippedRows()).as(rehearsal.skipped().toString()).isBetween(Math.min(1, skipped), skipped);

        Applied applied = repair.apply();
        assertThat(applied.skippedRows()).as(applied.skipped().toString()).isEqualTo(skipped);
        assertThat(applied.mendedRows()).isEqualTo(rows - skipped);

        List<Object> once = state(sides);
        assertThat(repair.apply().skippedRows()).isEqualTo(rows);
        assertThat(state(sides)).isEqualTo(once);
    }

    private void checkWithheld(DiffResult result) {
        Map<String, String> found = new TreeMap<>();
        for (TableResult table : result.tables()) {
            assertThat(table.coverage().gaps()).as(table.name().table()).isEmpty();
            String expected = withheld.getOrDefault(table.name().table(), "");
            for (String reason : table.repairs().withheld().keySet()) {
                found.merge(
                        table.name().table(),
                        !expected.isEmpty() && reason.matches(".*(" + expected + ").*") ? expected : reason,
                        (a, b) -> a.equals(b) ? a : a + "; " + b);
            }
        }
        assertThat(found).isEqualTo(new TreeMap<>(withheld));
    }

    private static long withheldRows(DiffResult result) {
        return result.tables().stream()
                .flatMap(table -> table.repairs().withheld().values().stream())
                .mapToLong(rows -> rows)
                .sum();
    }
}
