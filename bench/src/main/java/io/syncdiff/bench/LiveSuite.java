package io.syncdiff.bench;

import static io.syncdiff.bench.MarkdownTable.figure;
import static java.util.stream.Collectors.joining;

import com.google.common.math.Quantiles;
import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.live.LiveDiff;
import io.syncdiff.live.LiveResult;
import io.syncdiff.live.stream.ChangeEvent;
import io.syncdiff.live.stream.ChangeStream;
import io.syncdiff.live.stream.Position;
import io.syncdiff.live.stream.RowChange;
import io.syncdiff.live.stream.RowImage;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.ProgramResult;
import io.syncdiff.testkit.Replication;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source and its replica: how fast a second live run is beside a full scan, and how fast the log is read. */
final class LiveSuite {
    private static final int CHANGED_ONE_IN = 1000;
    private static final int BULK_ROWS = 100;
    private static final String TABLE = "CREATE TABLE t (id BIGINT PRIMARY KEY, customer INT NOT NULL,"
            + " total DECIMAL(12, 2) NOT NULL, status VARCHAR(12) NOT NULL, created DATETIME NOT NULL)";
    /** Runs updates of {@code width} neighbouring rows, {@code step} apart, each a transaction. */
    private static final String WRITER = """
            CREATE PROCEDURE churn(first BIGINT, last BIGINT, step INT, width INT)
            WHILE first < last DO
              UPDATE t SET total = total + 1 WHERE id >= first AND id < first + width;
              SET first = first + step;
            END WHILE""";

    private final Settings settings;
    private final Replication pair;
    private final Schema source;
    private final Schema target;
    private final Path output;
    private final long rows;

    private LiveSuite(Settings settings, Replication pair, Path output) {
        this.settings = settings;
        this.pair = pair;
        this.output = output;
        rows = Math.max(CHANGED_ONE_IN, settings.scaled(10_000_000) / CHANGED_ONE_IN * CHANGED_ONE_IN);
        source = pair.newSchema(TABLE);
        target = pair.copyOf(source);
    }

    static String run(Settings settings, String server) throws IOException {
        Path output = settings.out.resolve("live");
        Rig.delete(output);
        try (Replication pair = Replication.start(Servers.installation(server), Rig.options(settings), true)) {
            LiveSuite suite = new LiveSuite(settings, pair, output);
            suite.load();
            return suite.verification() + "\n" + suite.reading();
        }
    }

    /** Fills both sides at once and unlogged, as if the replica came from a backup. */
    private void load() {
        String thousand =
                LongStream.range(0, CHANGED_ONE_IN).mapToObj(n -> "(" + n + ")").collect(joining(","));
        Stream.of(source, target)
                .map(side -> CompletableFuture.runAsync(
                        () -> {
                            List<String> script = new ArrayList<>(List.of(
                                    "SET sql_log_bin = 0; " + WRITER,
                                    "CREATE TEMPORARY TABLE k (n INT PRIMARY KEY); INSERT INTO k VALUES " + thousand));
                            for (long first = 0; first < rows; first += CHANGED_ONE_IN) {
                                script.add(("INSERT INTO t SELECT n + %1$d, (n + %1$d) * 7919 %% 250000, n * 37 / 100,"
                                                + " ELT(1 + n %% 3, 'new', 'paid', 'shipped'),"
                                                + " TIMESTAMP'2020-01-01 00:00:00' + INTERVAL n + %1$d SECOND FROM k")
                                        .formatted(first));
                            }
                            script.add("ANALYZE TABLE t");
                            side.execute(script.toArray(String[]::new));
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private MarkdownTable verification() {
        double first = seconds(() -> live(1));
        List<List<Double>> times =
                Stream.<List<Double>>generate(ArrayList::new).limit(4).toList();
        for (int round = 0; round < settings.rounds; round++) {
            times.get(0).add(seconds(this::scan));
            changeOneInAThousand(2 * round);
            times.get(1).add(seconds(() -> live(0)));
            times.get(2).add(seconds(() -> command("--output-dir=" + output.resolve("scan"))));
            changeOneInAThousand(2 * round + 1);
            times.get(3).add(seconds(() -> command("live", "--output-dir=" + output)));
        }
        MarkdownTable table = new MarkdownTable(
                "%,d rows".formatted(rows), "Full scan", "First live run", "Live run after 0.1% changed", "Speed-up");
        for (int way = 0; way < 2; way++) {
            double scan = Quantiles.median().compute(times.get(2 * way));
            double again = Quantiles.median().compute(times.get(2 * way + 1));
            table.row(
                    way == 0 ? "Library, in a running JVM" : "Command line",
                    figure(scan, " s"),
                    figure(way == 0 ? first : 0, " s"),
                    figure(again, " s"),
                    figure(scan / again, "×"));
        }
        return table;
    }

    private MarkdownTable reading() {
        pair.pause();
        MarkdownTable table = new MarkdownTable("Log", "Row changes a second", "Events a second");
        for (int width : new int[] {BULK_ROWS, 1}) {
            long changes = rows / (width == 1 ? 200 : 10);
            Position start = present();
            source.execute("CALL churn(0, %d, %d, %d)".formatted(changes, width, width));
            Position stop = present();
            long[] events = new long[1];
            List<Double> times = new ArrayList<>();
            for (int round = 0; round < settings.rounds; round++) {
                times.add(seconds(() -> events[0] = read(start, stop, changes)));
            }
            double median = Quantiles.median().compute(times);
            table.row(
                    "%,d updates, %d in a transaction".formatted(changes, width),
                    figure(changes / median, ""),
                    figure(events[0] / median, ""));
        }
        return table;
    }

    /** Decodes every value of both images, and returns the number of events. */
    private long read(Position start, Position stop, long expected) {
        long events = 0;
        long decoded = 0;
        try (ChangeStream stream =
                ChangeStream.of(database()).from(start).until(stop).open()) {
            for (List<ChangeEvent> batch = stream.next(); !batch.isEmpty(); batch = stream.next()) {
                events += batch.size();
                for (ChangeEvent event : batch) {
                    for (RowChange change :
                            event instanceof ChangeEvent.Rows some ? some.changes() : List.<RowChange>of()) {
                        decoded += decode(change.before()) + decode(change.after());
                    }
                }
            }
        }
        if (decoded < 10 * expected) throw new WrongRun("the stream gave only " + decoded + " values");
        return events;
    }

    private static int decode(@Nullable RowImage image) {
        int values = 0;
        for (int i = 0; image != null && i < image.columns().size(); i++) values += image.value(i) == null ? 0 : 1;
        return values;
    }

    private void changeOneInAThousand(int offset) {
        source.execute("BEGIN; CALL churn(%d, %d, %d, 1); COMMIT".formatted(offset, rows, CHANGED_ONE_IN));
        pair.awaitApplied();
    }

    private void scan() {
        try (Diff diff = comparison().build()) {
            if (!diff.equal()) throw new WrongRun("the scan found a difference");
        }
    }

    private void live(int scans) {
        try (LiveDiff live = LiveDiff.of(comparison().outputFolder(output)).build()) {
            LiveResult result = live.run();
            long read = result.result().counts().sourceRows();
            if (result.verdict() != Verdict.EQUAL || result.scanned().size() != scans || read < rows / CHANGED_ONE_IN) {
                throw new WrongRun("the live run read " + read + " rows and was "
                        + result.verdict().label());
            }
        }
    }

    private void command(String... words) {
        List<String> command = new ArrayList<>(List.of(settings.launcher.toString()));
        command.addAll(List.of(words));
        command.addAll(List.of(source.endpoint().url(), target.endpoint().url()));
        ProgramResult.of(new ProcessBuilder(command)).requireSuccess();
    }

    private DiffBuilder comparison() {
        return Diff.builder().source(database()).target(target.endpoint().url());
    }

    private Database database() {
        return Database.of(source.endpoint().url());
    }

    private Position present() {
        try (ChangeStream stream = ChangeStream.of(database()).open()) {
            return stream.position();
        }
    }

    private static double seconds(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }
}
