package io.syncdiff.core;

import io.syncdiff.core.config.ConfigFile;
import io.syncdiff.core.converge.Rounds;
import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.Setup;
import io.syncdiff.core.run.Run;
import io.syncdiff.core.run.Structure;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Plan;
import io.syncdiff.model.Verdict;
import io.syncdiff.mysql.Connections;
import io.syncdiff.schema.shard.ShardVersions;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A comparison of a source with a target.
 *
 * <pre>{@code
 * try (Diff diff = Diff.builder().source(oldDb).target(newDb).tables("shop.*").build()) {
 *     if (diff.equal()) cutOver();
 * }
 * }</pre>
 *
 * <p>Every call reads the servers afresh, and needs only SELECT. A Diff is thread-safe, but calls that overlap share its
 * connections, and only one at a time can use the output folder. Closing it cancels them and closes the pools that it
 * made; a caller's data source stays open.
 */
public final class Diff implements AutoCloseable {
    private final OpenSettings open;
    private final Set<Runnable> running = new HashSet<>();
    private boolean closed;

    Diff(DiffSettings settings) {
        open = settings.open();
    }

    /** Starts a comparison's settings. */
    public static DiffBuilder builder() {
        return new DiffBuilder();
    }

    /** Starts a comparison's settings from a TOML file, so that a program can add to them or override them. */
    public static DiffBuilder builder(Path config) {
        return ConfigFile.read(config);
    }

    /** The comparison that a TOML file describes. */
    public static Diff fromConfig(Path config) {
        return builder(config).build();
    }

    /**
     * Whether the databases hold the same structure and rows. It stops at the first difference, and writes no files.
     *
     * @return true only if every selected row and column was read and matched
     * @throws DiffException if no verdict was reached
     */
    public boolean equal() {
        Setup setup = open.setup();
        DiffResult result = run(new Run(
                setup.with(setup.options().toFirstDifference(setup.options().mode()))));
        return isEqual(result.verdict(), result);
    }

    /**
     * Whether the databases have the same structure. It reads no rows and writes no files.
     *
     * @throws DiffException if no verdict was reached
     */
    public boolean structEqual() {
        Setup setup = open.setup();
        DiffResult result = run(new Run(setup.with(setup.options().toFirstDifference(Mode.STRUCTURE_ONLY))));
        return isEqual(result.structureVerdict(), result);
    }

    /**
     * Compares everything. With an output folder it writes reports and fix files there, and takes up a run that was
     * broken off. A table that cannot be read, a cancellation or a deadline gives the verdict unknown, not an exception.
     *
     * @throws DiffException if a server cannot be reached at the start, the settings do not fit the databases, or a file
     *     cannot be written
     */
    public DiffResult run() {
        return run(new Run(open.setup()));
    }

    /**
     * Waits for a target that is catching up: compares, checks what failed again in rounds, and once that has passed
     * compares everything again. Only a full run can be equal. The deadline and {@link #cancel()} hold for all rounds
     * together. The output folder keeps the last round's reports, and has fix files only if that round was full.
     *
     * @throws DiffException as {@link #run()} does, and if the earlier run's report cannot be read
     */
    public Convergence converge(ConvergeOptions options) {
        Rounds rounds = new Rounds(open.setup(), options);
        return cancellable(rounds::run, rounds::cancel);
    }

    /**
     * How each table would be compared. It reads catalogs and no rows.
     *
     * @throws DiffException as {@link #run()} does
     */
    public Plan plan() {
        Setup setup = open.setup();
        try (Connections connections = Comparison.connections(setup)) {
            return new Comparison(setup, connections).describe();
        }
    }

    /**
     * Compares everything, as {@link #run()} does, and returns the repairs to inspect and apply. Nothing is written to
     * a server yet. The caller closes the result.
     */
    public Repair planRepair() {
        return Repair.plan(this, open.setup());
    }

    /**
     * The repairs that the last run left in the output folder, without comparing again.
     *
     * @throws DiffException if there is no such run, or a fix file is damaged
     */
    public Repair savedRepair() {
        return Repair.saved(this, open.setup());
    }

    /**
     * Each table's schema versions across its shards, in name order. It reads catalogs and no rows, and so includes
     * tables whose shards wait.
     *
     * @throws DiffException as {@link #run()} does, and if a selected table cannot be read
     */
    public List<ShardVersions> shardVersions() {
        Setup all = open.setup();
        Options definitions = all.options().toFirstDifference(Mode.STRUCTURE_ONLY);
        Setup setup =
                new Setup(all.sources(), all.target(), all.pairing(), definitions, all.listener(), WaitingShards.NONE);
        try (Connections connections = Comparison.connections(setup)) {
            return Structure.versions(new Comparison(setup, connections));
        }
    }

    /** Ends the calls that are running on other threads, and their statements on the servers. Later calls run as usual. */
    public void cancel() {
        List<Runnable> runs;
        synchronized (this) {
            runs = List.copyOf(running);
        }
        runs.forEach(Runnable::run);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        cancel();
        open.close();
    }

    /** Runs a run so that {@link #cancel()} reaches it. */
    DiffResult run(Run run) {
        return cancellable(run::run, run::cancel);
    }

    private <T> T cancellable(Supplier<T> work, Runnable cancel) {
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException("This Diff is closed.");
            }
            running.add(cancel);
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                running.remove(cancel);
            }
        }
    }

    private static boolean isEqual(Verdict verdict, DiffResult result) {
        if (verdict == Verdict.UNKNOWN) {
            result.requireEqual();
        }
        return verdict == Verdict.EQUAL;
    }
}
