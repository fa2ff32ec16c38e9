package io.syncdiff.report;

import io.syncdiff.model.Counts;
import io.syncdiff.model.Region;
import java.util.ArrayList;
import java.util.List;

/** Lays a table's regions out on a strip, each as wide as its share of the rows. */
final class KeyMap {
    static final int WIDTH = 1000;
    private static final int MIN_WIDTH = 6;

    private KeyMap() {}

    /** The stretches that are not equal, in key order; neighbours of one kind are joined. */
    static List<Stretch> of(List<Region> regions) {
        double total = regions.stream().mapToLong(KeyMap::weight).sum();
        List<Stretch> stretches = new ArrayList<>();
        long before = 0;
        String after = "";
        boolean adjacent = false;
        for (Region region : regions) {
            double from = before / total;
            before += weight(region);
            if (!region.isEqual()) {
                Stretch next = new Stretch(from, before / total, after, region.upTo(), region.counts(), kind(region));
                int last = stretches.size() - 1;
                if (adjacent && stretches.get(last).kind.equals(next.kind)) {
                    stretches.set(last, stretches.get(last).join(next));
                } else {
                    stretches.add(next);
                }
            }
            adjacent = !region.isEqual();
            after = region.upTo();
        }
        return stretches;
    }

    private static long weight(Region region) {
        Counts counts = region.counts();
        return Math.max(1, Math.max(counts.sourceRows(), counts.targetRows()));
    }

    private static String kind(Region region) {
        Counts counts = region.counts();
        if (!region.complete() || (counts.differences() == 0 && counts.unsettled() > 0)) {
            return "unread";
        }
        if (counts.changed() + counts.conflicts() >= Math.max(counts.missing(), counts.extra())) {
            return "changed";
        }
        return counts.missing() >= counts.extra() ? "missing" : "extra";
    }

    /**
     * Neighbouring regions.
     *
     * @param from where it starts, as a fraction of the rows
     * @param kind what most of its differences are
     */
    record Stretch(double from, double to, String after, String upTo, Counts counts, String kind) {
        Stretch join(Stretch next) {
            return new Stretch(from, next.to, after, next.upTo, counts.plus(next.counts), kind);
        }

        int width() {
            return Math.max(MIN_WIDTH, (int) Math.round((to - from) * WIDTH));
        }

        int x() {
            return Math.min(WIDTH - width(), (int) Math.round(from * WIDTH));
        }

        /** Whether under a tenth of its rows differ. */
        boolean sparse() {
            return counts.differences() * 10 < counts.sourceRows();
        }

        /** Its bounds, or its place among the rows where they are not known. */
        String place() {
            if (after.isEmpty() && upTo.isEmpty()) {
                return from == 0 && to == 1
                        ? "the whole table"
                        : "from " + (int) Math.floor(from * 100) + "% to " + (int) Math.ceil(to * 100)
                                + "% of the rows";
            }
            return (after.isEmpty() ? "from the start" : "after " + after)
                    + (upTo.isEmpty() ? " to the end" : " up to " + upTo);
        }

        String contents() {
            if (kind.equals("unread")) {
                return counts.differences() + counts.unsettled() > 0
                        ? Words.differences(counts) + "; not fully verified"
                        : "not fully read";
            }
            return counts.differences() > 0 ? Words.differences(counts) : "rows differ";
        }
    }
}
