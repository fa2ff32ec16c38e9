package io.syncdiff.report;

import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.Objects;

/** The remedies of the structure differences as a script for the stock client, which a person reads and then runs. */
final class StructureReview {
    private StructureReview() {}

    static boolean isNeeded(DiffResult result) {
        return result.findings().anyMatch(finding -> finding.isDifference() && finding.remedy() != null);
    }

    static void write(DiffResult result, Writer out) throws IOException {
        out.write("""
                -- Statements that would give the target the source's structure. syncdiff never runs them.
                -- Read each one first: DDL can lock a table for a long time, and cannot be rolled back.
                -- Those that drop a table or a column are commented out.
                SET NAMES utf8mb4;
                """);
        for (Finding finding : Finding.inMendingOrder(result.findings().toList())) {
            out.write("\n" + comment(finding.object() + ": " + finding.message()));
            String script = Objects.requireNonNull(finding.remedy()).strip();
            if (finding.kind() == Finding.Kind.EXTRA_TABLE || finding.kind() == Finding.Kind.EXTRA_COLUMN) {
                for (String line : script.lines().toList()) {
                    out.write(comment(line));
                }
            } else {
                out.write(script + "\n");
            }
        }
    }

    private static String comment(String text) {
        return "-- " + Printable.of(text) + "\n";
    }
}
