package io.syncdiff.bench;

import static io.syncdiff.bench.MarkdownTable.figure;
import static java.util.stream.Collectors.joining;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Shape;
import io.syncdiff.bench.micro.ChecksumBenchmark;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the JMH benchmarks against the rig's servers. */
final class MicroSuite {
    private MicroSuite() {}

    static String run(Rig rig) throws RunnerException {
        long rows = rig.settings.scaled(200_000);
        List<Dataset> datasets = Stream.of(Shape.values())
                .map(shape -> ChecksumBenchmark.dataset(shape, rows))
                .toList();
        rig.load(datasets);
        TimeValue iteration = TimeValue.milliseconds(Math.max(50, rig.settings.scaled(2_000)));
        Options options = new OptionsBuilder()
                .include(ChecksumBenchmark.class.getPackageName())
                .jvmArgs(
                        "-Dbench.source=" + rig.source.jdbcUrl(),
                        "-Dbench.target=" + rig.target.jdbcUrl(),
                        "-Dbench.rows=" + rows)
                .forks(1)
                .warmupIterations(2)
                .warmupTime(iteration)
                .measurementIterations(rig.settings.rounds)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .output(rig.settings.out.resolve("jmh.log").toString())
                .build();
        MarkdownTable table = new MarkdownTable("Benchmark", "Rows a second", "MB a second");
        for (RunResult result : new Runner(options).run()) {
            table.row(
                    title(result.getParams()),
                    figure(score(result, "rows"), ""),
                    figure(score(result, "megabytes"), ""));
        }
        return table.toString();
    }

    private static String title(BenchmarkParams params) {
        String method = params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1);
        return params.getParamsKeys().stream()
                .map(key -> key + " " + params.getParam(key))
                .collect(joining(", ", method + ": ", ""));
    }

    private static double score(RunResult result, String counter) {
        Result<?> counted = result.getSecondaryResults().get(counter);
        return counted == null ? 0 : counted.getScore();
    }
}
