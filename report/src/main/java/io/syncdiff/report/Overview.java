package io.syncdiff.report;

import io.syncdiff.model.Checksum;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Coverage;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Mode;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** What the terminal and the page both say about a run. Holds no row value. */
record Overview(DiffResult result) {

    Duration elapsed() {
        return Duration.between(result.began(), result.ended());
    }

    /** Whether the run was asked about structure alone, and found no difference in it. */
    boolean onlyStructureMatches() {
        return result.mode() == Mode.STRUCTURE_ONLY && result.structureVerdict() == Verdict.EQUAL;
    }

    /** The verdict in a word or two. */
    String title() {
        return switch (result.verdict()) {
            case EQUAL -> "Equal";
            case DIFFERENT -> "Different";
            case UNKNOWN -> onlyStructureMatches() ? "Same structure" : "No verdict";
        };
    }

    /** One sentence that backs the verdict. */
    String headline() {
        Counts counts = result.counts();
        long compared = tables(table -> !table.skipped());
        String tables = Words.count(compared, "table");
        if (result.verdict() == Verdict.EQUAL) {
            return Words.count(counts.sourceRows(), "row") + " in " + tables + " matched"
                    + (result.mode() == Mode.DATA_ONLY ? "; structure was not compared." : ".");
        }
        if (result.verdict() == Verdict.DIFFERENT) {
            return whatDiffers(counts, tables);
        }
        if (onlyStructureMatches()) {
            return "The structure of " + tables + " matches; rows were not compared.";
        }
        if (gaps().isEmpty() && result.mode() == Mode.COUNTS_ONLY) {
            return "The row counts of " + tables + " match; values were not compared.";
        }
        long unproved = tables(table -> !table.skipped() && table.verdict() == Verdict.UNKNOWN);
        return unproved > 0
                ? "No difference was found, but " + Words.number(unproved) + " of " + tables + " could not be verified."
                : "No difference was found, but the run does not prove equality.";
    }

    /** Tables whose rows differ, the worst first. */
    List<TableResult> differingTables() {
        return result.tables().stream()
                .filter(Overview::rowsDiffer)
                .sorted(Comparator.comparingLong(table -> -table.counts().differences()))
                .toList();
    }

    /** False for a table that is different only because a side lacks it, or its structure kept it from being read. */
    static boolean rowsDiffer(TableResult table) {
        return !table.skipped()
                && table.dataVerdict() == Verdict.DIFFERENT
                && (table.method() != null || table.structureEqual());
    }

    /** How a table's rows differ, also where only counts or checksums were compared. */
    static String rowDifferences(TableResult table) {
        Counts counts = table.counts();
        return counts.differences() > 0
                ? Words.differences(counts)
                : "the rows differ (" + Words.number(counts.sourceRows()) + " on the source, "
                        + Words.number(counts.targetRows()) + " on the target)";
    }

    long unexplained() {
        return result.tables().stream()
                .mapToLong(table -> table.diagnosis().unexplained())
                .sum();
    }

    /** Why some things were not read or did not settle. */
    List<String> gaps() {
        List<String> gaps = new ArrayList<>(result.gaps());
        for (TableResult table : result.tables()) {
            table.coverage().gaps().forEach(gap -> gaps.add(table.name() + ": " + gap));
        }
        return gaps;
    }

    /** What the settings left out of a table's comparison. */
    static List<String> exclusions(TableResult table) {
        Coverage coverage = table.coverage();
        List<String> exclusions = new ArrayList<>();
        if (table.skipped()) {
            exclusions.add("skipped, since the " + (table.onTarget() ? "source" : "target") + " lacks it");
        }
        if (!coverage.ignoredColumns().isEmpty()) {
            exclusions.add("columns ignored: " + String.join(", ", coverage.ignoredColumns()));
        }
        if (!coverage.partlyVerifiedColumns().isEmpty()) {
            exclusions.add("columns compared only on the shards that have them: "
                    + String.join(", ", coverage.partlyVerifiedColumns()) + " (lagging: "
                    + Words.few(coverage.laggingShards(), 5) + ")");
        }
        coverage.tolerances().forEach((column, tolerance) -> exclusions.add(column + " may differ by " + tolerance));
        if (!coverage.sourceRange().isEmpty() && coverage.sourceRange().equals(coverage.targetRange())) {
            exclusions.add("only rows where " + coverage.sourceRange());
            return exclusions;
        }
        if (!coverage.sourceRange().isEmpty()) {
            exclusions.add("only source rows where " + coverage.sourceRange());
        }
        if (!coverage.targetRange().isEmpty()) {
            exclusions.add("only target rows where " + coverage.targetRange());
        }
        return exclusions;
    }

    /** What a person should weigh before trusting the verdict. */
    List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        caveat(caveats, "Skipped, since one side lacks them", TableResult::skipped);
        caveat(
                caveats,
                "Rows or columns left out",
                table -> !table.skipped() && !exclusions(table).isEmpty());
        caveat(
                caveats,
                "Written on the source during the run",
                table -> table.coverage().sourceWritten());
        caveat(
                caveats,
                "Written on the target during the run",
                table -> table.coverage().targetWritten());
        caveat(
                caveats,
                "Compared with a weak digest (crc32)",
                table -> table.method() != null && table.method().checksum() == Checksum.CRC32);
        caveats.addAll(result.notes());
        return caveats;
    }

    /** The word for a finding's grade, which acceptance overrides. */
    static String grade(Finding finding) {
        return finding.accepted() ? "accepted" : Words.label(finding.grade());
    }

    List<Finding> findings(String grade) {
        return result.findings().filter(finding -> grade(finding).equals(grade)).toList();
    }

    long tables(Predicate<TableResult> test) {
        return result.tables().stream().filter(test).count();
    }

    private void caveat(List<String> caveats, String text, Predicate<TableResult> test) {
        List<?> names =
                result.tables().stream().filter(test).map(TableResult::name).toList();
        if (!names.isEmpty()) {
            caveats.add(text + ": " + Words.few(names, 3));
        }
    }

    private String whatDiffers(Counts counts, String tables) {
        List<String> parts = new ArrayList<>();
        int differing = differingTables().size();
        if (differing > 0) {
            String rows = counts.differences() == 0 ? "Rows" : Words.count(counts.differences(), "row");
            parts.add(rows + (counts.differences() == 1 ? " differs in " : " differ in ") + Words.number(differing)
                    + " of " + tables);
        }
        long findings = result.findings().filter(Finding::isDifference).count();
        if (findings > 0) {
            parts.add((parts.isEmpty() ? "The" : "the") + " structure differs in " + Words.count(findings, "place"));
        }
        return String.join(", and ", parts) + ".";
    }
}
