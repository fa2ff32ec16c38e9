package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds a result against what the {@link Oracle} read. */
final class Agreement {
    private Agreement() {}

    private record Tally(Verdict verdict, long sourceRows, long targetRows, long onlyInSource, long onlyInTarget) {}

    /** Each table has the oracle's verdict, had every row read once, and has exactly the oracle's differences. */
    static void check(DiffResult result, Map<String, Oracle.Contents> truth) {
        Map<String, Tally> expected = new TreeMap<>();
        truth.forEach((name, table) -> expected.put(
                name,
                new Tally(
                        table.source().equals(table.target()) ? Verdict.EQUAL : Verdict.DIFFERENT,
                        table.source().size(),
                        table.target().size(),
                        table.onlyInSource().size(),
                        table.onlyInTarget().size())));
        assertThat(result.tables()).extracting(table -> table.name().table()).hasSameElementsAs(truth.keySet());
        List<String> disagreements = result.tables().stream()
                .filter(table -> !tally(table).equals(expected.get(table.name().table())))
                .map(table -> "%s (%s) is %s, not %s %s%n"
                        .formatted(
                                table.name().table(),
                                table.method() == null
                                        ? "unread"
                                        : table.method().digest(),
                                tally(table),
                                expected.get(table.name().table()),
                                table.coverage().gaps()))
                .toList();
        assertThat(disagreements).isEmpty();
    }

    private static Tally tally(TableResult table) {
        Counts counts = table.counts();
        return new Tally(
                table.dataVerdict(),
                counts.sourceRows(),
                counts.targetRows(),
                counts.missing() + counts.changed(),
                counts.extra() + counts.changed());
    }

    /** The comparison agrees with the oracle, and its fix files make the sides identical. */
    static void checkRepair(Sides sides, DiffBuilder builder) {
        DiffResult result = Sides.run(builder);
        check(result, Oracle.read(sides));
        sides.applyFixFiles(result);
        checkIdentical(Oracle.read(sides));
        Sides.run(builder).requireEqual();
    }

    /** The target holds exactly the source's rows. */
    static void checkIdentical(Map<String, Oracle.Contents> truth) {
        List<String> differing = truth.entrySet().stream()
                .filter(table ->
                        !table.getValue().source().equals(table.getValue().target()))
                .map(table -> "%s lacks %.400s and has %.400s%n"
                        .formatted(
                                table.getKey(),
                                table.getValue().onlyInSource(),
                                table.getValue().onlyInTarget()))
                .toList();
        assertThat(differing).isEmpty();
    }
}
