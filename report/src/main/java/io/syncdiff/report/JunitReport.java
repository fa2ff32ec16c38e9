package io.syncdiff.report;

import com.google.common.xml.XmlEscapers;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** {@code junit.xml}: a test for each table and each differing object. What was not proved never passes. */
final class JunitReport {
    private JunitReport() {}

    static void write(DiffResult result, Writer out) throws IOException {
        List<Case> cases = cases(result);
        String totals = " tests=\"" + cases.size() + "\" failures=\"" + count(cases, Outcome.FAILURE) + "\" errors=\""
                + count(cases, Outcome.ERROR) + "\" skipped=\"" + count(cases, Outcome.SKIPPED) + "\" time=\""
                + BigDecimal.valueOf(new Overview(result).elapsed().toMillis(), 3) + "\"";
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n");
        out.write("  <testsuite name=\"syncdiff\"" + totals + " timestamp=\""
                + result.began().truncatedTo(ChronoUnit.SECONDS) + "\">\n");
        for (Case test : cases) {
            out.write("    <testcase classname=\"" + escaped(test.name.schema()) + "\" name=\""
                    + escaped(test.name.table()) + "\"");
            if (test.outcome == Outcome.PASS) {
                out.write("/>\n");
                continue;
            }
            String element = Words.label(test.outcome);
            out.write(">\n      <" + element + " message=\"" + escaped(test.reasons.get(0)) + "\">");
            for (String reason : test.reasons) {
                out.write(escaped(reason) + "\n");
            }
            out.write("</" + element + ">\n    </testcase>\n");
        }
        out.write("  </testsuite>\n</testsuites>\n");
    }

    private static List<Case> cases(DiffResult result) {
        List<Case> cases = new ArrayList<>();
        result.tables().forEach(table -> cases.add(of(table)));
        result.findings()
                .filter(finding -> finding.grade() == Finding.Grade.UNCHECKED)
                .forEach(finding -> cases.add(of(finding, Outcome.SKIPPED)));
        result.objectFindings().stream()
                .filter(Finding::isDifference)
                .forEach(finding -> cases.add(of(finding, Outcome.FAILURE)));
        Overview overview = new Overview(result);
        if (overview.onlyStructureMatches()) {
            cases.add(new Case(new TableName("syncdiff", "structure"), Outcome.PASS, List.of()));
        } else if (!result.gaps().isEmpty() || result.verdict() == Verdict.UNKNOWN) {
            List<String> reasons = new ArrayList<>(List.of(overview.headline()));
            reasons.addAll(result.gaps());
            cases.add(new Case(new TableName("syncdiff", "verdict"), Outcome.ERROR, reasons));
        }
        return cases;
    }

    private static Case of(Finding finding, Outcome outcome) {
        TableName object = finding.object();
        String name = (object.table() + " " + finding.kind().label() + " " + finding.subject()).strip();
        return new Case(new TableName(object.schema(), name), outcome, List.of(finding.message()));
    }

    private static Case of(TableResult table) {
        if (table.skipped()) {
            return new Case(table.name(), Outcome.SKIPPED, Overview.exclusions(table));
        }
        List<String> reasons = new ArrayList<>();
        if (Overview.rowsDiffer(table)) {
            reasons.add(Overview.rowDifferences(table));
        }
        table.diagnosis()
                .causes()
                .forEach(cause -> reasons.add(cause.description() + " (" + Words.count(cause.rows(), "row")
                        + (cause.column().isEmpty() ? "" : " in " + cause.column()) + ")"));
        table.findings().stream().filter(Finding::isDifference).forEach(finding -> reasons.add(finding.message()));
        reasons.addAll(table.coverage().gaps());
        boolean unread = reasons.isEmpty();
        if (unread) {
            reasons.add("the values in the rows were not compared");
        }
        Outcome outcome =
                switch (table.verdict()) {
                    case EQUAL -> Outcome.PASS;
                    case DIFFERENT -> Outcome.FAILURE;
                    case UNKNOWN -> unread ? Outcome.SKIPPED : Outcome.ERROR;
                };
        return new Case(table.name(), outcome, reasons);
    }

    private static long count(List<Case> cases, Outcome outcome) {
        return cases.stream().filter(test -> test.outcome == outcome).count();
    }

    private static String escaped(String text) {
        return XmlEscapers.xmlAttributeEscaper().escape(Printable.of(text));
    }

    private record Case(TableName name, Outcome outcome, List<String> reasons) {}

    private enum Outcome {
        PASS,
        FAILURE,
        ERROR,
        SKIPPED
    }
}
