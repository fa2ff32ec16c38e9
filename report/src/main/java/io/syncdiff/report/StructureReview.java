package io.syncdiff.report;

import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;

/** The remedies of the structure findings as a script for the stock client, which a person reads and then runs. */
final class StructureReview {
    private StructureReview() {}

    static boolean isNeeded(DiffResult result) {
        return result.findings().anyMatch(finding -> finding.remedy() != null && !finding.accepted());
    }

    static void write(DiffResult result, Writer out) throws IOException {
        out.write("""
                -- Statements that would give the target the source's structure. syncdiff never runs them.
                -- Read each one first: DDL can lock a table for a long time, and cannot be rolled back.
                -- Those that drop something, mend a notice or grant a privilege are commented out.
                SET NAMES utf8mb4;
                """);
        List<Finding> findings = result.findings()
                .filter(finding -> !finding.accepted())
                .sorted(Comparator.comparing(Finding::grade).thenComparing(Finding::kind))
                .toList();
        for (Finding finding : findings) {
            String remedy = finding.remedy();
            if (remedy == null) {
                continue;
            }
            out.write("\n-- "
                    + Printable.of(Overview.grade(finding) + ": " + finding.object() + ": " + finding.message())
                    + "\n");
            String script = terminated(remedy.strip());
            if (finding.isDifference() && !finding.kind().name().startsWith("EXTRA_")) {
                out.write(script + "\n");
            } else {
                for (String line : script.lines().toList()) {
                    out.write("-- " + Printable.of(line) + "\n");
                }
            }
        }
    }

    private static String terminated(String remedy) {
        if (remedy.endsWith(";")) {
            return remedy;
        }
        if (!remedy.contains(";")) {
            return remedy + ";";
        }
        String delimiter = ";;";
        while (remedy.contains(delimiter)) {
            delimiter += ";";
        }
        return "DELIMITER " + delimiter + "\n" + remedy + "\n" + delimiter + "\nDELIMITER ;";
    }
}
