package io.syncdiff.examples;

import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffListener;
import io.syncdiff.model.Cause;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TableResult;

/** Prints each differing row as it is found, then the causes. Memory stays flat however many there are. */
public final class StreamDifferences implements DiffListener {

    /** Takes the source's URL and the target's. */
    public static void main(String[] args) {
        try (Diff diff = Diff.builder()
                .source(args[0])
                .target(args[1])
                .listener(new StreamDifferences())
                .build()) {
            DiffResult result = diff.run();
            for (TableResult table : result.tables()) {
                for (Cause cause : table.diagnosis().causes()) {
                    System.out.println(table.name() + ": " + cause.description() + " in " + cause.rows() + " rows");
                }
            }
            System.out.println(result.verdict().label());
        }
    }

    @Override
    public void difference(RowDifference difference) {
        String row = difference.table() + " " + difference.key();
        if (difference instanceof RowDifference.Changed changed) {
            for (String column : changed.columnNames()) {
                System.out.println(row + " " + column + ": " + changed.source().value(column) + " -> "
                        + changed.target().value(column));
            }
        } else if (difference instanceof RowDifference.Missing) {
            System.out.println(row + " is missing");
        } else if (difference instanceof RowDifference.Extra) {
            System.out.println(row + " is extra");
        }
    }
}
