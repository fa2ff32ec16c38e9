package io.syncdiff.report;

import io.syncdiff.model.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A text table in the form of sync-diff-inspector's summary: headers centred, numbers to the right. */
final class Grid {
    private final List<String> headers;
    private final List<Object[]> rows = new ArrayList<>();
    private final int[] widths;

    Grid(String... headers) {
        this.headers = List.of(headers);
        this.widths = Arrays.stream(headers).mapToInt(String::length).toArray();
    }

    void add(Object... cells) {
        rows.add(cells);
        for (int i = 0; i < cells.length; i++) {
            widths[i] = Math.max(widths[i], text(cells[i]).length());
        }
    }

    /** Writes the heading and the table, or nothing if there are no rows. */
    void write(String heading, Writer out) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        StringBuilder rule = new StringBuilder("+");
        for (int width : widths) {
            rule.append("-".repeat(width + 2)).append('+');
        }
        out.write(heading + "\n\n" + rule + "\n|");
        for (int i = 0; i < widths.length; i++) {
            cell(headers.get(i), (widths[i] - headers.get(i).length()) / 2, widths[i], out);
        }
        out.write("\n" + rule + "\n");
        for (Object[] row : rows) {
            out.write('|');
            for (int i = 0; i < widths.length; i++) {
                String text = text(row[i]);
                cell(text, row[i] instanceof Number ? widths[i] - text.length() : 0, widths[i], out);
            }
            out.write('\n');
        }
        out.write(rule + "\n\n\n");
    }

    private static String text(Object cell) {
        return Printable.of(cell.toString());
    }

    private static void cell(String text, int indent, int width, Writer out) throws IOException {
        out.write(" ".repeat(indent + 1) + text + " ".repeat(width - indent - text.length() + 1) + "|");
    }
}
