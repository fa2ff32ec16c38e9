package io.syncdiff.examples;

import io.syncdiff.core.Diff;
import io.syncdiff.core.Repair;
import io.syncdiff.repair.Applied;
import io.syncdiff.repair.ApplyOptions;

/** Plans the repairs, tries them without writing, applies them, and compares again. It writes to the target. */
public final class RepairTarget {
    private RepairTarget() {}

    /** Takes the source's URL and the target's. */
    public static void main(String[] args) {
        try (Diff diff = Diff.builder().source(args[0]).target(args[1]).build();
                Repair repair = diff.planRepair()) {
            Applied rehearsal = repair.apply(ApplyOptions.DEFAULT.withDryRun(true));
            System.out.println("would mend " + rehearsal.mendedRows() + " rows");

            // A row that was written since the comparison is skipped, never overwritten.
            Applied applied = repair.apply();
            System.out.println("mended " + applied.mendedRows() + ", skipped " + applied.skippedRows());
            System.out.println(repair.verify().verdict().label());
        }
    }
}
