package io.syncdiff.live;

import com.google.common.base.Suppliers;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.core.engine.Setup;
import io.syncdiff.core.run.OutputFolder;
import io.syncdiff.core.run.Steps;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Coverage;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.Finding;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Region;
import io.syncdiff.model.RepairCounts;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.repair.FixFolder;
import io.syncdiff.report.RowLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the tables' outcomes into the usual results and files. Only confirmed differences reach them. */
final class Conclusion {
    private final Plan plan;
    private final Setup setup;
    private final Map<TableName, Outcome> outcomes = new HashMap<>();
    private final boolean structureInDoubt;
    private final @Nullable OutputFolder folder;
    private final List<TableResult> tables = new ArrayList<>();
    private @Nullable Path fixPath;
    private @Nullable FixFolder fixes;

    Conclusion(Plan plan, List<Outcome> outcomes, boolean structureConfirmed, @Nullable OutputFolder folder) {
        this.plan = plan;
        this.folder = folder;
        setup = plan.comparison().setup();
        structureInDoubt = plan.structureDiffers() && !structureConfirmed;
        outcomes.forEach(outcome -> this.outcomes.put(outcome.shape().name(), outcome));
    }

    /** Reads the confirmed differences one last time, through a plan whose connections work. */
    void write(Supplier<Plan> working) {
        Supplier<Plan> reader = Suppliers.memoize(working::get);
        Options.Output output = setup.options().output();
        try (RowLines lines =
                folder != null && output.rowLines() ? RowLines.open(folder.path(), output.redact()) : null) {
            for (SelectedTable table : plan.comparison().tables()) {
                Outcome outcome = outcomes.get(table.name());
                if (outcome == null) {
                    tables.add(Steps.unread(table, findings(table), table.isOneSided() && isAccepted(table)));
                    continue;
                }
                try (LastRead last =
                        new LastRead(outcome, plan.of(outcome.shape()).layout())) {
                    last.read(reader);
                    last.differences().forEach(setup.listener()::difference);
                    if (lines != null) {
                        last.differences().forEach(lines::write);
                    }
                    List<String> gaps = gaps(outcome, last);
                    tables.add(result(table, outcome, last, repair(outcome, last, reader, gaps), gaps));
                }
            }
        } finally {
            if (fixes != null) {
                fixes.close();
            }
        }
    }

    List<TableResult> tables() {
        return tables;
    }

    List<Finding> objectFindings() {
        return settled(plan.findings().others());
    }

    List<String> gaps() {
        List<String> gaps = new ArrayList<>(plan.comparison().gaps());
        if (structureInDoubt) {
            gaps.add("The definitions differ, but the target may not have applied all DDL yet. Run again.");
        }
        return gaps;
    }

    @Nullable
    Path fixFolder() {
        return fixPath;
    }

    private RepairCounts repair(Outcome outcome, LastRead last, Supplier<Plan> reader, List<String> gaps) {
        if (folder == null
                || !setup.options().output().fixFiles()
                || last.counts().differences() == 0) {
            return RepairCounts.NONE;
        }
        Plan working = reader.get();
        if (fixes == null) {
            fixPath = folder.fixes(setup.target().name());
            fixes = FixFolder.open(fixPath, working.comparison().instances().target());
        }
        return Steps.repair(working.of(outcome.shape()), tables.size(), last.differences(), fixes, gaps);
    }

    private TableResult result(
            SelectedTable table, Outcome outcome, LastRead last, RepairCounts repairs, List<String> gaps) {
        Counts found = last.counts();
        ScannedTable scan = outcome.scan();
        long rows = Math.max(scan == null ? outcome.keysRead() : scan.sourceRows(), found.missing() + found.changed());
        // The sides were never counted at one moment, so the target's rows follow from the source's.
        Counts counts =
                found.plus(new Counts(rows, rows - found.missing() + found.extra(), 0, 0, 0, 0, outcome.unsettled()));
        Verdict verdict =
                counts.differences() > 0 ? Verdict.DIFFERENT : gaps.isEmpty() ? Verdict.EQUAL : Verdict.UNKNOWN;
        Coverage coverage = table.coverage().after(gaps, false, false);
        Diagnosis diagnosis = last.diagnosis(counts, gaps.isEmpty() && scan != null);
        return new TableResult(
                table.name(),
                table.sources(),
                true,
                false,
                verdict,
                counts,
                findings(table),
                coverage,
                plan.of(outcome.shape()).method(),
                List.of(new Region(KeyRange.ALL, "", counts, !outcome.needsScan())),
                diagnosis,
                repairs);
    }

    private static List<String> gaps(Outcome outcome, LastRead last) {
        List<String> gaps = new ArrayList<>();
        ScannedTable scan = outcome.scan();
        if (scan != null && scan.overflowed()) {
            gaps.add("more rows differed than the limit on suspects allows, so there may be more. Repair these and run "
                    + "again, or raise the limit.");
        } else if (outcome.needsScan() && scan != null && !scan.gaps().isEmpty()) {
            gaps.addAll(scan.gaps());
        } else if (outcome.needsScan()) {
            gaps.add(
                    scan == null
                            ? "it was not scanned to its end. Run again."
                            : "it has changes that only a scan can verify, and none has settled them. Run again while it is "
                                    + "quiet, or give it a NOT NULL unique key if it has none.");
        }
        if (outcome.unsettled() > 0) {
            gaps.add(outcome.unsettled() + " rows are unsettled: neither seen equal nor confirmed different. "
                    + (outcome.problem().isEmpty() ? "Check that the target is catching up." : outcome.problem()));
        }
        if (last.counts().unsettled() > 0) {
            gaps.add(last.counts().unsettled() + " rows that differed " + last.problem());
        }
        return gaps;
    }

    private boolean isAccepted(SelectedTable table) {
        return all(table).stream().noneMatch(Finding::isDifference);
    }

    private List<Finding> findings(SelectedTable table) {
        return settled(all(table));
    }

    private List<Finding> all(SelectedTable table) {
        return plan.findings().of(table.name());
    }

    private List<Finding> settled(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !structureInDoubt || !finding.isDifference())
                .toList();
    }
}
