package io.syncdiff.cli;

import io.syncdiff.model.Location;
import io.syncdiff.model.Method;
import io.syncdiff.model.Plan;
import io.syncdiff.model.Printable;
import io.syncdiff.model.ServerInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The text of {@code --plan}. */
final class PlanText {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB");

    private PlanText() {}

    static List<String> lines(Plan plan) {
        List<String> lines = new ArrayList<>();
        for (ServerInfo server : plan.servers()) {
            lines.add(
                    server.side().name().toLowerCase(Locale.ROOT) + " " + server.name() + ": " + server.user() + " at "
                            + server.address() + ", " + server.version()
                            + (server.snapshot() == null ? "" : ", snapshot " + server.snapshot()));
        }
        long rows = 0;
        long bytes = 0;
        int compared = 0;
        for (Plan.Entry table : plan.tables()) {
            lines.add("");
            lines.add(table.name() + (table.onTarget() ? "" : " (not on the target)"));
            if (table.sources().isEmpty()) {
                lines.add(field("from", "no source table"));
            }
            for (Location source : table.sources()) {
                lines.add(field("from", source.toString()));
            }
            Method method = table.method();
            if (method != null) {
                describe(method, lines);
                rows += method.estimatedRows();
                bytes += method.estimatedBytes();
                compared++;
            }
            table.gaps().forEach(gap -> lines.add(field("problem", gap)));
        }
        lines.add("");
        plan.notes().forEach(note -> lines.add("Note: " + note));
        plan.gaps().forEach(gap -> lines.add("Problem: " + gap));
        lines.add("Rows would be compared in " + compared + " of "
                + plan.tables().size() + " tables: " + size(rows, bytes) + ". No data was read.");
        return lines.stream().map(Printable::of).toList();
    }

    private static void describe(Method method, List<String> lines) {
        lines.add(field(
                "key",
                method.identity().isEmpty()
                        ? "none; rows are matched by all values"
                        : String.join(", ", method.identity())));
        lines.add(field(
                "splitter",
                method.splitter()
                        + (method.splitKey().isEmpty() ? "" : ", on " + String.join(", ", method.splitKey()))));
        lines.add(field("digest", method.digest()));
        lines.add(field("size", size(method.estimatedRows(), method.estimatedBytes())));
    }

    private static String field(String name, String value) {
        return String.format(Locale.ROOT, "  %-9s %s", name, value);
    }

    private static String size(long rows, long bytes) {
        double amount = bytes / 1000.0;
        int unit = 0;
        for (; amount >= 1000 && unit < UNITS.size() - 1; unit++) {
            amount /= 1000;
        }
        return String.format(Locale.ROOT, "about %,d rows, %.1f %s", rows, amount, UNITS.get(unit));
    }
}
