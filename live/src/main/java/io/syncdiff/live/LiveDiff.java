package io.syncdiff.live;

import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.DiffSettings;
import io.syncdiff.core.OpenSettings;
import io.syncdiff.model.DiffException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A comparison that holds while the source is written and the target lags. It scans once, follows the binary logs, and
 * reads rows again until each is equal or confirmed different. It takes no lock and writes to neither server.
 *
 * <pre>{@code
 * DiffBuilder shop = Diff.builder().source(primary).target(replica).tables("shop.*").outputFolder(folder);
 * try (LiveDiff live = LiveDiff.of(shop).timeout(Duration.ofMinutes(10)).build()) {
 *   live.run().result().requireEqual();
 * }
 * }</pre>
 *
 * With an output folder, the next run reads only the rows that have changed since.
 */
public final class LiveDiff implements AutoCloseable {
    private final OpenSettings open;
    private final LiveSettings settings;
    private final Set<LiveRun> running = ConcurrentHashMap.newKeySet();

    LiveDiff(DiffSettings comparison, LiveSettings settings) {
        this.settings = settings;
        open = comparison.open();
    }

    /** Starts the settings from those of a comparison, whose sources are given by address or URL. */
    public static LiveDiffBuilder of(DiffBuilder comparison) {
        return new LiveDiffBuilder(comparison.settings());
    }

    /** Starts the settings from a TOML file. */
    public static LiveDiffBuilder of(Path config) {
        return of(Diff.builder(config));
    }

    /**
     * Verifies until there is a verdict, the time is up or the run is cancelled.
     *
     * @throws DiffException before any row is read, if a source's log cannot be followed or the settings do not fit
     */
    public LiveResult run() {
        LiveRun run = new LiveRun(open.setup(), settings);
        running.add(run);
        try {
            return run.call();
        } finally {
            running.remove(run);
        }
    }

    /** Makes a run on another thread return soon, with what is still open as unsettled. */
    public void cancel() {
        running.forEach(LiveRun::cancel);
    }

    @Override
    public void close() {
        cancel();
        open.close();
    }
}
