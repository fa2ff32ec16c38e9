package io.syncdiff.bench;

import io.syncdiff.bench.data.Shape;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that all suites share. */
final class Settings {
    private static final String CHOICES = " Of: ${COMPLETION-CANDIDATES}.";

    @Option(
            names = "--server",
            split = ",",
            paramLabel = "NAME",
            description = "Each in turn, of: mysql57, mysql8, maria, embedded. Default: mysql8.")
    List<String> servers = List.of("mysql8");

    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Default: all." + CHOICES)
    List<Workload> workloads = List.of(Workload.values());

    @Option(names = "--keys", split = ",", paramLabel = "KEY", description = "Default: integer,composite,text.")
    List<Shape> keys = List.of(Shape.INTEGER, Shape.COMPOSITE, Shape.TEXT);

    @Option(names = "--contenders", split = ",", paramLabel = "NAME", description = "Default: all." + CHOICES)
    List<Contender> contenders = List.of(Contender.values());

    @Option(
            names = "--rows",
            description = "Rows in a large table; all other sizes scale with it. Default: ${DEFAULT-VALUE}.")
    long rows = 2_000_000;

    @Option(names = "--differing", paramLabel = "N", description = "Make one row in N differ, in every workload.")
    @Nullable
    Integer differing;

    @Option(names = "--rounds", description = "Timed runs of each contender. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(names = "--pt-rounds", description = "Leave pt-table-sync out after so many rounds. Default: never.")
    int ptRounds;

    @Option(names = "--limit", paramLabel = "SECONDS", description = "End a longer process. Default: ${DEFAULT-VALUE}.")
    int limitSeconds = 600;

    @Option(names = "--buffer-pool", paramLabel = "SIZE", description = "Of each server. Default: ${DEFAULT-VALUE}.")
    String bufferPool = "2G";

    @Option(names = "--keep", paramLabel = "FOLDER", description = "Keep the loaded data there, and reuse it.")
    @Nullable
    Path keep;

    @Option(names = "--out", paramLabel = "FOLDER", description = "For results and logs. Default: ${DEFAULT-VALUE}.")
    Path out = Path.of("target", "bench");

    @Option(names = "--syncdiff", paramLabel = "FILE", description = "The launcher. Default: this checkout's.")
    Path launcher = Path.of(System.getProperty("syncdiff.home", "."), "bin", "syncdiff");

    @Option(
            names = "--spark-home",
            paramLabel = "FOLDER",
            description = "Spark 4. Default: the one that the tests make.")
    @Nullable
    Path sparkHome;

    /** A size that is {@code atFullScale} when {@code --rows} has its default. */
    long scaled(long atFullScale) {
        return Math.max(1, atFullScale * rows / 2_000_000);
    }
}
