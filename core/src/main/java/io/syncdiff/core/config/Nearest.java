package io.syncdiff.core.config;

import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Nearest {
    private Nearest() {}

    /** A sentence to append to a message, with a space before it, or nothing if no name is near. */
    public static String hint(String wrong, Iterable<String> valid) {
        return to(wrong, valid).map(name -> " Did you mean \"" + name + "\"?").orElse("");
    }

    /** The valid name with the fewest edits, if it needs no more than one for every three characters. */
    public static Optional<String> to(String wrong, Iterable<String> valid) {
        String folded = wrong.toLowerCase(Locale.ROOT);
        String best = null;
        int fewest = Math.min(6, Math.max(2, folded.length() / 3)) + 1;
        for (String name : valid) {
            if (Math.abs(name.length() - folded.length()) < fewest) {
                int edits = edits(folded, name.toLowerCase(Locale.ROOT));
                if (edits < fewest) {
                    best = name;
                    fewest = edits;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static int edits(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
