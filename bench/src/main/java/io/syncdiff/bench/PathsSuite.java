package io.syncdiff.bench;

import static io.syncdiff.bench.MarkdownTable.figure;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Drift;
import io.syncdiff.bench.data.Loader;
import io.syncdiff.bench.data.Shape;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The paths other than a large comparison, through the command and the API. */
final class PathsSuite {
    private static final int WARM_UP_RUNS = 30;

    private final Rig rig;
    private final MarkdownTable table = new MarkdownTable("Path", "Time", "Peak memory");

    private PathsSuite(Rig rig) {
        this.rig = rig;
    }

    static String run(Rig rig) throws Exception {
        PathsSuite suite = new PathsSuite(rig);
        suite.smallTable();
        suite.structure();
        suite.shards();
        suite.resume();
        suite.apply();
        return suite.table.toString();
    }

    private void smallTable() throws Exception {
        Job job = load(Dataset.of(Shape.INTEGER, 1_000));
        time("One table of 1,000 rows, by command", job, () -> job.compare(job.syncdiff()));
        timeWarm("The same from a warm `Diff`", job, WARM_UP_RUNS, Diff::equal);
    }

    private void structure() throws Exception {
        Job job = load(Dataset.of(Shape.INTEGER, 0).inTables((int) rig.settings.scaled(10_000)));
        String title =
                "Structure only, %,d tables, by command".formatted(job.data().tables());
        time(title, job, () -> job.time(job.syncdiff("--check-struct-only"), 0));
        timeWarm("The same from a warm `Diff`", job, 1, Diff::structEqual);
    }

    private void shards() throws Exception {
        Dataset whole = Dataset.of(Shape.INTEGER, rig.settings.rows);
        for (Job job : List.of(load(whole), load(whole.inShards(256)))) {
            String layout = job.data().shards() == 1 ? "one table" : job.data().shards() + " shards";
            time("%,d equal rows in %s".formatted(whole.rows(), layout), job, () -> job.compare(job.syncdiff()));
        }
    }

    private void resume() throws Exception {
        Job job = load(dense());
        Sample unbroken = time("1 in 25 rows differs, unbroken", job, () -> job.compare(job.syncdiff()));
        time("The same, resumed after `kill -9` at two thirds of that time", job, () -> {
            Process process = job.syncdiff()
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            process.waitFor((long) (unbroken.seconds() * 1000 * 2 / 3), TimeUnit.MILLISECONDS);
            process.destroyForcibly().waitFor();
            Sample sample = job.compare(job.syncdiff());
            // A run of about a second is killed before it has saved anything.
            return job.report().required("resumed").asBoolean() ? sample : Sample.UNMEASURED;
        });
    }

    private void apply() throws Exception {
        Job job = rig.job(dense());
        time("`apply` of its repairs, with the check that follows", job, () -> {
            load(job.data());
            job.compare(job.syncdiff());
            new Loader(rig.target).forget(job.data().targetSchema());
            return job.time(job.syncdiff("apply"), 0);
        });
    }

    private Dataset dense() {
        return Dataset.of(Shape.INTEGER, rig.settings.rows).with(Drift.oneIn(25));
    }

    private Job load(Dataset data) throws IOException, InterruptedException {
        rig.load(List.of(data));
        Job job = rig.job(data);
        Contender.SCAN.run(job);
        return job;
    }

    private void timeWarm(String title, Job job, int warmUps, Predicate<Diff> equal) throws Exception {
        DiffBuilder builder = Diff.builder()
                .source(job.source().jdbcUrl())
                .target(job.target().jdbcUrl());
        try (Diff diff = builder.build()) {
            Callable<Sample> run = () -> Sample.of(() -> {
                if (!equal.test(diff)) throw new WrongRun("found differences in " + job.data());
            });
            for (int i = 0; i < warmUps; i++) run.call();
            time(title, job, run);
        }
    }

    private Sample time(String title, Job job, Callable<Sample> run) throws Exception {
        Sample median = job.median(run);
        table.row(title, figure(median.seconds(), " s"), figure(median.peakMegabytes(), " MB"));
        return median;
    }
}
