package io.syncdiff.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Differences;
import io.syncdiff.testkit.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** One data set to compare, and the way to its servers. */
record Job(Dataset data, Endpoint source, Endpoint target, Settings settings) {
    Job {
        source = source.in(data.sourceSchema());
        target = target.in(data.targetSchema());
    }

    /** Where a contender writes. */
    Path output() {
        return settings.out.resolve("output").toAbsolutePath();
    }

    Path log() {
        return settings.out.resolve("last-run.log");
    }

    void clearOutput() throws IOException {
        Rig.delete(output());
        Files.createDirectories(output());
    }

    /** Writes a configuration with nothing but defaults. */
    Path config() throws IOException {
        String route = data.shards() == 1 ? "" : "table-pattern = 't0_shard*'\ntarget-table = 't0'\n";
        return Files.writeString(settings.out.resolve("diff.toml"), """
                [data-sources.source]
                %1$sroute-rules = ['all']
                [data-sources.target]
                %2$s
                [routes.all]
                schema-pattern = '%3$s'
                target-schema = '%4$s'
                %5$s
                [task]
                output-dir = '%6$s'
                source-instances = ['source']
                target-instance = 'target'
                target-check-tables = ['%4$s.*']
                """.formatted(
                        source.toml(), target.toml(), source.schema(), target.schema(), route, output()));
    }

    ProcessBuilder syncdiff(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(settings.launcher.toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--config", config().toString()));
        return new ProcessBuilder(command);
    }

    /** Times a process, which must exit with the given status. */
    Sample time(ProcessBuilder program, int status) throws IOException, InterruptedException {
        return Sample.of(program, status, log(), Duration.ofSeconds(settings.limitSeconds));
    }

    /** Times a comparison by syncdiff, and checks its verdict and counts. */
    Sample compare(ProcessBuilder syncdiff) throws IOException, InterruptedException {
        Sample sample = time(syncdiff, isEqual() ? 0 : 1);
        Differences found = Differences.NONE;
        long rows = 0;
        for (JsonNode table : report().required("tables")) {
            rows += table.required("sourceRows").asLong();
            found = found.plus(new Differences(
                    table.required("missing").asLong(),
                    table.required("extra").asLong(),
                    table.required("changed").asLong()));
        }
        if (rows != data.rows() * data.tables()) throw new WrongRun("read " + rows + " source rows");
        check(found);
        return sample;
    }

    /** The medians of as many runs as there are rounds, each with an empty output folder. */
    Sample median(Callable<Sample> run) throws Exception {
        List<Sample> samples = new ArrayList<>();
        for (int round = 0; round < settings.rounds; round++) {
            clearOutput();
            samples.add(run.call());
        }
        clearOutput();
        return Sample.median(samples);
    }

    JsonNode report() throws IOException {
        return new ObjectMapper().readTree(output().resolve("report.json").toFile());
    }

    boolean isEqual() {
        return data.planted().equals(Differences.NONE);
    }

    void check(Differences found) {
        if (!found.equals(data.planted())) throw new WrongRun("found " + found + " for " + data.planted());
    }
}
