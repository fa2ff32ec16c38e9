package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Cluster;
import java.util.ArrayList;
import java.util.List;

/** Groups differing rows by their positions. When there are too many groups, it bridges wider gaps. */
final class Clusters {
    private static final int MOST = 32;

    /** A gap under this share of a table is too narrow to see on its map. */
    private static final int GAPS_ACROSS_A_TABLE = 100;

    private List<Stretch> stretches = new ArrayList<>();
    private long gap = 1;

    void accept(long position, String key, boolean missing) {
        append(stretches, new Stretch(position, position, missing ? 1 : 0, missing ? 0 : 1, key, key), gap);
        while (stretches.size() > MOST) {
            gap += gap / 2 + 1;
            stretches = bridged(gap);
        }
    }

    List<Cluster> list(long sourceRows) {
        return bridged(sourceRows / GAPS_ACROSS_A_TABLE).stream()
                .map(it -> new Cluster(it.first, it.last, it.missing, it.changed, Excerpts.span(it.from, it.to)))
                .toList();
    }

    private List<Stretch> bridged(long widestGap) {
        List<Stretch> fewer = new ArrayList<>();
        stretches.forEach(stretch -> append(fewer, stretch, widestGap));
        return fewer;
    }

    private static void append(List<Stretch> stretches, Stretch next, long widestGap) {
        int last = stretches.size() - 1;
        if (last >= 0 && next.first - stretches.get(last).last <= widestGap) {
            stretches.set(last, stretches.get(last).join(next));
        } else {
            stretches.add(next);
        }
    }

    private record Stretch(long first, long last, long missing, long changed, String from, String to) {
        Stretch join(Stretch next) {
            return new Stretch(first, next.last, missing + next.missing, changed + next.changed, from, next.to);
        }
    }
}
