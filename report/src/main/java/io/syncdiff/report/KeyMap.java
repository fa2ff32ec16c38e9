package io.syncdiff.report;

import io.syncdiff.model.Cluster;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Region;
import io.syncdiff.model.TableResult;
import java.util.ArrayList;
import java.util.List;

/** Lays a table's differences out on a strip, on which each source row has the same width. */
final class KeyMap {
    static final int WIDTH = 1000;
    private static final int MIN_WIDTH = 8;

    private KeyMap() {}

    /** What is not equal. Clusters, where they place every missing and changed row, are drawn over the regions. */
    static List<Stretch> of(TableResult table) {
        List<Cluster> clusters = table.diagnosis().clusters();
        long placed = clusters.stream()
                .mapToLong(cluster -> cluster.missing() + cluster.changed())
                .sum();
        boolean clustered = placed > 0
                && placed == table.counts().missing() + table.counts().changed();
        long unread = unreadRowsPerRegion(table);
        double total = table.regions().stream()
                .mapToLong(region -> rows(region, unread))
                .sum();
        List<Stretch> stretches = regions(table.regions(), clustered, unread, total);
        if (clustered) {
            for (Cluster cluster : clusters) {
                long rows = cluster.last() - cluster.first() + 1;
                Counts counts = new Counts(rows, rows, cluster.missing(), 0, cluster.changed(), 0, 0);
                stretches.add(new Stretch(
                        cluster.first() / total, (cluster.last() + 1) / total, cluster.keys(), "", counts, true));
            }
        }
        return stretches;
    }

    private static List<Stretch> regions(List<Region> regions, boolean clustered, long unread, double total) {
        List<Stretch> stretches = new ArrayList<>();
        long before = 0;
        String start = "from the start";
        boolean adjacent = false;
        for (Region region : regions) {
            double from = before / total;
            before += rows(region, unread);
            Counts counts = clustered ? unplaced(region.counts()) : region.counts();
            boolean shown =
                    clustered ? !region.complete() || counts.differences() + counts.unsettled() > 0 : !region.isEqual();
            if (shown) {
                boolean bounded = !region.upTo().isEmpty() || start.startsWith("after");
                String end = region.upTo().isEmpty() ? " to the end" : " up to " + region.upTo();
                Stretch next = new Stretch(
                        from, before / total, bounded ? start : "", bounded ? end : "", counts, region.complete());
                int last = stretches.size() - 1;
                if (adjacent && stretches.get(last).kind().equals(next.kind())) {
                    stretches.set(last, stretches.get(last).join(next));
                } else {
                    stretches.add(next);
                }
            }
            adjacent = shown;
            start = region.upTo().isEmpty() ? start : "after " + region.upTo();
        }
        return stretches;
    }

    private static Counts unplaced(Counts all) {
        return new Counts(all.sourceRows(), all.targetRows(), 0, all.extra(), 0, all.conflicts(), all.unsettled());
    }

    /** No one counted the rows that were not read, so the catalog's estimate stands in. */
    private static long unreadRowsPerRegion(TableResult table) {
        long read = table.counts().sourceRows();
        long estimate = table.method() == null ? 0 : table.method().estimatedRows();
        long regions =
                table.regions().stream().filter(region -> !region.complete()).count();
        return Math.max(estimate - read, read / 20) / Math.max(1, regions);
    }

    private static long rows(Region region, long unread) {
        return Math.max(1, region.counts().sourceRows() + (region.complete() ? 0 : unread));
    }

    /**
     * A part of the strip.
     *
     * @param from where it starts, as a fraction of the rows
     * @param start with {@code end}, its bounds in words; both are empty where they are not known
     */
    record Stretch(double from, double to, String start, String end, Counts counts, boolean complete) {
        Stretch join(Stretch next) {
            return new Stretch(from, next.to, start, next.end, counts.plus(next.counts), complete && next.complete);
        }

        /** What most of its differences are. */
        String kind() {
            if (!complete || (counts.differences() == 0 && counts.unsettled() > 0)) {
                return "unread";
            }
            if (counts.changed() + counts.conflicts() >= Math.max(counts.missing(), counts.extra())) {
                return "changed";
            }
            return counts.missing() >= counts.extra() ? "missing" : "extra";
        }

        int width() {
            return Math.max(MIN_WIDTH, (int) Math.round((to - from) * WIDTH));
        }

        int x() {
            return Math.min(WIDTH - width(), (int) Math.round(from * WIDTH));
        }

        /** Whether under a tenth of its rows differ. */
        boolean sparse() {
            return complete && counts.differences() * 10 < counts.sourceRows();
        }

        /** Where it is, and what it holds. */
        String description() {
            String found = Words.differences(counts);
            if (!complete) {
                return place() + ": " + (found.isEmpty() ? "" : found + "; ") + "not fully verified";
            }
            return place() + ": " + (found.isEmpty() ? "rows differ" : found);
        }

        private String place() {
            if (!start.isEmpty()) {
                return start + end;
            }
            return from == 0 && to == 1
                    ? "anywhere in the table"
                    : "from " + (int) Math.floor(from * 100) + "% to " + (int) Math.ceil(to * 100) + "% of the rows";
        }
    }
}
