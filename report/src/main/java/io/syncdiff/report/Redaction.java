package io.syncdiff.report;

import io.syncdiff.model.Cause;
import io.syncdiff.model.Cluster;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Region;
import io.syncdiff.model.TableResult;
import java.util.List;

/** Takes the row data out of a result before any writer sees it, so that no format can leak it. */
final class Redaction {
    private Redaction() {}

    static DiffResult of(DiffResult result) {
        return new DiffResult(
                result.mode(),
                result.resumed(),
                result.began(),
                result.ended(),
                result.servers(),
                result.tables().stream().map(Redaction::of).toList(),
                result.objectFindings(),
                result.gaps(),
                result.notes(),
                result.fixFolder());
    }

    private static TableResult of(TableResult table) {
        return new TableResult(
                table.name(),
                table.sources(),
                table.onTarget(),
                table.skipped(),
                table.dataVerdict(),
                table.counts(),
                table.findings(),
                table.coverage(),
                table.method(),
                table.regions().stream()
                        .map(region -> new Region(KeyRange.ALL, "", region.counts(), region.complete()))
                        .toList(),
                of(table.diagnosis()),
                table.repairs());
    }

    private static Diagnosis of(Diagnosis diagnosis) {
        List<Cause> causes = diagnosis.causes().stream()
                .map(cause -> new Cause(cause.pattern(), cause.column(), cause.detail(), cause.rows(), null))
                .toList();
        List<Cluster> clusters = diagnosis.clusters().stream()
                .map(it -> new Cluster(it.first(), it.last(), it.missing(), it.changed(), ""))
                .toList();
        return new Diagnosis(diagnosis.changesByColumn(), causes, diagnosis.unexplained(), clusters, List.of());
    }
}
