package io.syncdiff.bench;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Drift;
import io.syncdiff.bench.data.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command behind {@code bin/bench}. */
@Command(
        name = "bench",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Starts two servers, loads them and times syncdiff. Prints Markdown and saves it under --out.")
public final class Bench implements Callable<Integer> {
    static final int ARCHIVING_MILLIS = 4_000;
    private static final int WARM_UP_RUNS = 10;
    static final Dataset PRIMER = Dataset.of(Shape.INTEGER, 20_000).with(Drift.oneIn(1_000));

    @Mixin
    private final Settings settings = new Settings();

    @Parameters(paramLabel = "SUITE", description = "Default: all but spark. Of: ${COMPLETION-CANDIDATES}.")
    private List<Suite> suites = List.copyOf(EnumSet.complementOf(EnumSet.of(Suite.SPARK)));

    enum Suite {
        SPEED,
        MEMORY,
        PATHS,
        MICRO,
        JOBS,
        LIVE,
        SPARK
    }

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        for (String server : settings.servers) {
            if (!runSuites(server)) return 1;
        }
        return 0;
    }

    private boolean runSuites(String server) throws Exception {
        try (Rig rig = new Rig(settings, server)) {
            prime(rig);
            for (Suite suite : suites) {
                String tables =
                        switch (suite) {
                            case SPEED -> SpeedSuite.run(rig);
                            case MEMORY -> MemorySuite.run(rig);
                            case PATHS -> PathsSuite.run(rig);
                            case MICRO -> MicroSuite.run(rig);
                            case JOBS -> JobsSuite.run(rig);
                            case LIVE -> LiveSuite.run(settings, server);
                            case SPARK -> SparkSuite.run(rig);
                        };
                publish(suite.name().toLowerCase(Locale.ROOT), server, rig.conditions() + "\n\n" + tables + "\n");
            }
            return true;
        } catch (WrongRun e) {
            System.err.println("A run went wrong: " + e.getMessage() + "\nIts files are in " + settings.out + ".");
            return false;
        }
    }

    /**
     * After its first run the launcher makes a class-data archive in the background, which later runs start from. The
     * baseline stands for a compiled program, so this JVM compiles it first.
     */
    private static void prime(Rig rig) throws IOException, InterruptedException {
        Job job = rig.job(PRIMER);
        rig.load(List.of(job.data()));
        for (int i = 0; i < WARM_UP_RUNS; i++) {
            job.clearOutput();
            Contender.BASELINE.run(job);
        }
        job.clearOutput();
        job.compare(job.syncdiff());
        Thread.sleep(ARCHIVING_MILLIS);
    }

    private void publish(String suite, String server, String body) throws IOException {
        String markdown = "## " + suite + "\n\n" + body;
        System.out.println(markdown);
        Files.writeString(settings.out.resolve(suite + "-" + server + ".md"), markdown);
    }
}
