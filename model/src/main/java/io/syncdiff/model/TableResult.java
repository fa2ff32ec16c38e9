package io.syncdiff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome for one target table.
 *
 * @param sources the source table or shards; empty if only the target has the table
 * @param onTarget false if only the source has the table
 * @param skipped true if one side lacks the table and the settings say to pass over such tables
 * @param dataVerdict the verdict on the rows alone
 * @param method null if no rows were compared
 * @param regions at most a few hundred stretches of the key space, in key order
 */
public record TableResult(
        TableName name,
        List<Location> sources,
        boolean onTarget,
        boolean skipped,
        Verdict dataVerdict,
        Counts counts,
        List<Finding> findings,
        Coverage coverage,
        @Nullable Method method,
        List<Region> regions,
        Diagnosis diagnosis,
        RepairCounts repairs) {

    public TableResult {
        sources = List.copyOf(sources);
        findings = List.copyOf(findings);
        regions = List.copyOf(regions);
    }

    /** The verdict on rows and structure together. */
    public Verdict verdict() {
        return structureEqual() ? dataVerdict : Verdict.DIFFERENT;
    }

    /** Whether no finding counts as a difference. */
    public boolean structureEqual() {
        return findings.isEmpty() || findings.stream().noneMatch(Finding::isDifference);
    }
}
