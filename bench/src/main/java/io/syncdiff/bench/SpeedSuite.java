package io.syncdiff.bench;

import static io.syncdiff.bench.Contender.BASELINE;
import static io.syncdiff.bench.Contender.PT;
import static io.syncdiff.bench.Contender.SCAN;
import static io.syncdiff.bench.Contender.SYNCDIFF;
import static io.syncdiff.bench.MarkdownTable.figure;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.testkit.FaultProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** syncdiff beside the baseline and pt-table-sync on each workload. */
final class SpeedSuite {
    private SpeedSuite() {}

    static String run(Rig rig) throws IOException, InterruptedException {
        Settings settings = rig.settings;
        rig.load(settings.workloads.stream()
                .flatMap(workload -> workload.datasets(settings).stream())
                .toList());
        RaceBook book = new RaceBook(settings.out.resolve("speed-%s-%d.json".formatted(rig.name, settings.rows)));
        for (Workload workload : settings.workloads) {
            for (Dataset data : workload.datasets(settings)) book.add(race(rig, workload, data));
        }
        List<Race> races = book.races();
        Files.writeString(settings.out.resolve("speed-" + rig.name + ".svg"), Chart.of(races, rig.conditions()));
        return times(races) + "\n" + costs(races) + notes(races);
    }

    private static Race race(Rig rig, Workload workload, Dataset data) throws IOException, InterruptedException {
        if (workload.roundTrip().isZero()) return Race.run(workload.title(data), rig.job(data), rig);
        try (FaultProxy source = rig.source.newProxy();
                FaultProxy target = rig.target.newProxy()) {
            source.delay(workload.roundTrip());
            target.delay(workload.roundTrip());
            return Race.run(
                    workload.title(data), new Job(data, source.endpoint(), target.endpoint(), rig.settings), rig);
        }
    }

    private static MarkdownTable times(List<Race> races) {
        MarkdownTable table = new MarkdownTable(
                "Workload",
                "syncdiff",
                "Baseline",
                "Speed-up",
                "pt-table-sync",
                "Speed-up",
                "Bare scan",
                "syncdiff ÷ scan");
        for (Race race : races) {
            table.row(
                    race.title(),
                    figure(race.of(SYNCDIFF).seconds(), " s"),
                    figure(race.of(BASELINE).seconds(), " s"),
                    figure(race.ratio(BASELINE), "×"),
                    figure(race.of(PT).seconds(), " s"),
                    figure(race.ratio(PT), "×"),
                    figure(race.of(SCAN).seconds(), " s"),
                    figure(1 / race.ratio(SCAN), "×"));
        }
        return table;
    }

    private static MarkdownTable costs(List<Race> races) {
        MarkdownTable table = new MarkdownTable(
                "Workload",
                "syncdiff CPU",
                "syncdiff peak memory",
                "pt-table-sync peak memory",
                "syncdiff on the wire",
                "Baseline on the wire",
                "pt-table-sync on the wire");
        for (Race race : races) {
            table.row(
                    race.title(),
                    figure(race.of(SYNCDIFF).cpuSeconds(), " s"),
                    figure(race.of(SYNCDIFF).peakMegabytes(), " MB"),
                    figure(race.of(PT).peakMegabytes(), " MB"),
                    figure(race.of(SYNCDIFF).wireMegabytes(), " MB"),
                    figure(race.of(BASELINE).wireMegabytes(), " MB"),
                    figure(race.of(PT).wireMegabytes(), " MB"));
        }
        return table;
    }

    private static String notes(List<Race> races) {
        StringBuilder notes = new StringBuilder();
        for (Race race : races) {
            race.notes()
                    .forEach((contender, reason) ->
                            notes.append("\n- %s: %s %s".formatted(race.title(), contender.title(), reason)));
        }
        return notes.toString();
    }
}
