package io.syncdiff.bench;

import static io.syncdiff.bench.MarkdownTable.figure;

import java.util.List;
import java.util.Locale;

/** A bar for each contender on each workload, as SVG. Each workload has its own scale. */
final class Chart {
    private static final List<Contender> SHOWN = List.of(Contender.SYNCDIFF, Contender.BASELINE, Contender.PT);
    private static final List<String> COLOURS = List.of("#0969da", "#8c959f", "#d4a72c");
    private static final int WIDTH = 900;
    private static final int LEFT = 310;
    private static final int LONGEST_BAR = 470;
    private static final int BAR = 15;

    private final StringBuilder svg = new StringBuilder();
    private int y = 24;

    private Chart() {}

    static String of(List<Race> races, String conditions) {
        Chart chart = new Chart();
        chart.text(16, "start", "Time to compare; shorter is better. " + conditions);
        chart.y += 24;
        for (int i = 0; i < SHOWN.size(); i++)
            chart.bar(LEFT + 130 * i, BAR, i, SHOWN.get(i).title());
        for (Race race : races) chart.group(race);
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12" fill="#1f2328">
                <rect width="100%%" height="100%%" fill="#fff"/>
                %s</svg>
                """.formatted(WIDTH, chart.y + BAR, chart.svg);
    }

    private void group(Race race) {
        y += BAR;
        double longest =
                SHOWN.stream().mapToDouble(c -> race.of(c).seconds()).max().orElseThrow();
        int top = y;
        for (int i = 0; i < SHOWN.size(); i++) {
            Contender contender = SHOWN.get(i);
            double seconds = race.of(contender).seconds();
            if (seconds == 0) continue;
            y += BAR;
            if (y == top + BAR) text(LEFT - 10, "end", race.title());
            String ratio = contender == Contender.SYNCDIFF ? "" : " (" + figure(race.ratio(contender), "×") + ")";
            bar(LEFT, LONGEST_BAR * seconds / longest, i, figure(seconds, " s") + ratio);
        }
    }

    private void bar(int x, double length, int colour, String label) {
        svg.append(String.format(
                Locale.ROOT,
                "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n",
                x,
                y - BAR + 4,
                length,
                BAR - 2,
                COLOURS.get(colour)));
        text(x + (int) length + 6, "start", label);
    }

    private void text(int x, String anchor, String text) {
        svg.append("<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n".formatted(x, y, anchor, text));
    }
}
