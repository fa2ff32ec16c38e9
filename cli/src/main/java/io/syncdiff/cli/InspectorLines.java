package io.syncdiff.cli;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The lines that scripts written for sync-diff-inspector search for, to the letter. None is printed unless it is true. */
final class InspectorLines {
    private static final String ERROR = "Error in comparison process:";

    private InspectorLines() {}

    static String started(int tables) {
        return "A total of " + tables + " tables need to be compared";
    }

    static String structure(TableName table, boolean equal) {
        return "Comparing the table structure of " + name(table) + " ... " + (equal ? "equivalent" : "failure");
    }

    static String data(TableName table, Verdict verdict) {
        return "Comparing the table data of " + name(table)
                + switch (verdict) {
                    case EQUAL -> " ... equivalent";
                    case DIFFERENT -> " ... failure";
                    case UNKNOWN -> " ... unknown";
                };
    }

    static String failure(DiffException e) {
        return e.code() == DiffException.Code.CONFIG ? "Fail to initialize config." : ERROR;
    }

    static List<String> closing(DiffResult result, Path folder) {
        List<String> lines = new ArrayList<>();
        boolean structureOnly = result.mode() == Mode.STRUCTURE_ONLY;
        int total = result.tables().size();
        int skipped = 0;
        int failed = 0;
        int unknown = 0;
        for (TableResult table : result.tables()) {
            if (table.skipped()) {
                lines.add("Comparing the table data of " + name(table.name()) + " ...skipped");
                skipped++;
            } else if (table.verdict() == Verdict.DIFFERENT) {
                failed++;
            } else if (table.verdict() == Verdict.UNKNOWN && !structureOnly) {
                unknown++;
            }
        }
        int status = ExitStatus.of(result);
        if (status == ExitStatus.EQUAL && skipped == 0) {
            lines.add("A total of " + total + " table have been compared and all "
                    + (structureOnly ? "structures match." : "are equal."));
        } else {
            result.tables().forEach(table -> describe(table, structureOnly, lines));
            if (status == ExitStatus.NO_VERDICT && result.mode() != Mode.COUNTS_ONLY) {
                lines.add(ERROR);
            } else if (unknown == 0 && !structureOnly && result.gaps().isEmpty()) {
                lines.add("The rest of tables are all equal.");
            }
            lines.add("A total of " + (total - unknown) + " tables have been compared, "
                    + (total - skipped - failed - unknown) + " tables finished, " + failed + " tables failed, "
                    + skipped
                    + " tables skipped.");
        }
        Path fixes = result.fixFolder();
        if (fixes != null) {
            lines.add("The patch file has been generated in ");
            lines.add("\t'" + Printable.of(fixes.toString()) + "/'");
        }
        lines.add("You can view the comparison details through '"
                + Printable.of(folder.resolve(LogFile.NAME).toString()) + "'");
        return lines;
    }

    private static void describe(TableResult table, boolean structureOnly, List<String> lines) {
        String name = name(table.name());
        if (!table.onTarget() || table.sources().isEmpty()) {
            lines.add("The data of " + name + " does not exist in " + (table.onTarget() ? "upstream" : "downstream")
                    + " database");
            return;
        }
        if (!table.structureEqual()) {
            lines.add("The structure of " + name + " is not equal"
                    + (table.method() == null && !structureOnly ? ", and data-check is skipped" : ""));
        }
        if (table.dataVerdict() == Verdict.DIFFERENT) {
            lines.add("The data of " + name + " is not equal");
        }
    }

    private static String name(TableName table) {
        return Printable.of(table.quoted());
    }
}
