package io.syncdiff.bench;

import static io.syncdiff.bench.MarkdownTable.figure;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Drift;
import io.syncdiff.bench.data.Shape;
import java.util.List;

/** Large jobs in a small heap, each beside a tenth of itself, to show that time grows linearly and memory does not. */
final class MemorySuite {
    private static final String HEAP = "-Xmx128m";

    private final Rig rig;
    private final MarkdownTable table =
            new MarkdownTable("With " + HEAP, "Time", "Per million rows", "Peak memory of the process");

    private MemorySuite(Rig rig) {
        this.rig = rig;
    }

    static String run(Rig rig) throws Exception {
        MemorySuite suite = new MemorySuite(rig);
        suite.grow("equal rows", rig.settings.scaled(10_000_000), Drift.NONE);
        suite.grow("missing rows, fix files written", rig.settings.scaled(5_000_000), Drift.ALL_MISSING);
        return suite.table.toString();
    }

    private void grow(String title, long rows, Drift drift) throws Exception {
        for (long size : List.of(rows / 10, rows)) {
            Job job = rig.job(Dataset.of(Shape.INTEGER, size).with(drift));
            rig.load(List.of(job.data()));
            Contender.SCAN.run(job);
            ProcessBuilder syncdiff = job.syncdiff();
            syncdiff.environment().put("JAVA_OPTS", HEAP);
            Sample median = job.median(() -> job.compare(syncdiff));
            table.row(
                    "%,d %s".formatted(size, title),
                    figure(median.seconds(), " s"),
                    figure(median.seconds() * 1e6 / size, " s"),
                    figure(median.peakMegabytes(), " MB"));
        }
    }
}
