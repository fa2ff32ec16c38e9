package io.syncdiff.bench;

import java.util.Locale;

/** A table with a label in its first column and figures in the others. */
final class MarkdownTable {
    static final String BLANK = "–";

    private final StringBuilder text = new StringBuilder();

    MarkdownTable(String... headings) {
        row(headings);
        text.append("|---|").append("--:|".repeat(headings.length - 1)).append('\n');
    }

    void row(String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    /** About three significant digits, or a dash for what was not measured. */
    static String figure(double value, String unit) {
        if (value == 0 || !Double.isFinite(value)) return BLANK;
        int decimals = Math.max(0, Math.min(3, 2 - (int) Math.floor(Math.log10(value))));
        return String.format(Locale.ROOT, "%,." + decimals + "f%s", value, unit);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
