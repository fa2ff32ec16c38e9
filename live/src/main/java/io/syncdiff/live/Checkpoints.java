package io.syncdiff.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.syncdiff.checkpoint.CheckpointStore;
import io.syncdiff.checkpoint.FileCheckpointStore;
import io.syncdiff.live.stream.Bookmark;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether a run can go on from the last one's checkpoint, and keeps its own. */
final class Checkpoints {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final @Nullable CheckpointStore store;
    private final Logs logs;
    private final Ledger ledger;
    private final Consumer<String> notices;
    private final Map<Logs.Log, LiveCheckpoint.Log> known = new HashMap<>();
    private long nextSave = System.nanoTime();

    Checkpoints(@Nullable Path folder, Logs logs, Ledger ledger, Consumer<String> notices) {
        this.logs = logs;
        this.ledger = ledger;
        this.notices = notices;
        CheckpointStore file =
                folder == null ? null : new FileCheckpointStore(folder.resolve("checkpoint/live.pb.zst"));
        // Writes to the target would go unseen between two runs, also if its log came back for the second.
        if (file != null && !logs.watchesTarget()) {
            file.delete();
        }
        store = logs.watchesTarget() ? file : null;
    }

    /** The checkpoint, if there is one and every log still reaches back to it. Gives these tables their suspects. */
    Optional<LiveCheckpoint> restore(List<Tracked> tables) {
        byte[] bytes = store == null ? null : store.load().orElse(null);
        if (bytes == null) {
            return Optional.empty();
        }
        try {
            LiveCheckpoint checkpoint = LiveCheckpoint.fromBytes(bytes);
            requireLogs(checkpoint);
            Map<TableName, LiveCheckpoint.Table> saved = new HashMap<>();
            checkpoint.tables().forEach(table -> saved.put(table.name(), table));
            boolean any = false;
            for (Tracked table : tables) {
                LiveCheckpoint.Table old = saved.get(table.shape().name());
                if (old != null && old.definition().equals(table.shape().definition())) {
                    table.restore(old.suspects());
                    any = true;
                }
            }
            return any ? Optional.of(checkpoint) : Optional.empty();
        } catch (IOException e) {
            notices.accept(
                    "The checkpoint " + store + " is not used, so all tables are scanned: " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    /** Saves about once a second, or more rarely if that would take much of the time. */
    void saveIfDue(Timeline timeline) {
        long began = System.nanoTime();
        if (began - nextSave >= 0) {
            save(timeline);
            nextSave = System.nanoTime() + Math.max(INTERVAL_NANOS, 10 * (System.nanoTime() - began));
        }
    }

    void save(Timeline timeline) {
        if (store == null) {
            return;
        }
        List<Bookmark> places;
        List<LiveCheckpoint.Table> tables = new ArrayList<>();
        int lastChange = 0;
        synchronized (ledger) {
            places = logs.watches().stream()
                    .map(watch -> watch.place().reached())
                    .toList();
            for (Tracked table : ledger.tables()) {
                if (table.isResumable()) {
                    tables.add(new LiveCheckpoint.Table(
                            table.shape().name(), table.shape().definition(), table.keys()));
                    lastChange = Math.max(lastChange, table.lastChange());
                }
            }
        }
        List<LiveCheckpoint.Log> saved = new ArrayList<>();
        for (Logs.Log log : logs.all()) {
            Bookmark place = places.get(saved.size());
            saved.add(new LiveCheckpoint.Log(identity(log), place, created(log, place)));
            known.put(log, saved.get(saved.size() - 1));
        }
        store.save(new LiveCheckpoint(saved, tables, timeline.endOf(lastChange)).toBytes());
    }

    /** 0, which no file has, if the server cannot tell: the next run then scans. */
    private long created(Logs.Log log, Bookmark place) {
        LiveCheckpoint.Log last = known.get(log);
        String file = place.file().file();
        if (last != null
                && last.fileCreated() != 0
                && last.place().file().file().equals(file)) {
            return last.fileCreated();
        }
        try {
            return log.server().created(file);
        } catch (DiffException e) {
            if (e.code() == DiffException.Code.CONFIG) {
                return 0;
            }
            throw e;
        }
    }

    private void requireLogs(LiveCheckpoint checkpoint) throws IOException {
        List<String> servers =
                checkpoint.logs().stream().map(LiveCheckpoint.Log::server).toList();
        if (!servers.equals(logs.all().stream().map(Checkpoints::identity).toList())) {
            throw new IOException("it is of other servers");
        }
        for (int i = 0; i < servers.size(); i++) {
            Logs.Log log = logs.all().get(i);
            LiveCheckpoint.Log saved = checkpoint.logs().get(i);
            if (saved.fileCreated() == 0
                    || created(log, saved.place()) != saved.fileCreated()
                    || !log.server().end().includes(saved.place().file())) {
                throw new IOException("the log of " + log.server().instance() + " has been purged or reset since "
                        + saved.place().file() + ". To keep logs longer, raise binlog_expire_logs_seconds");
            }
            known.put(log, saved);
        }
    }

    private static String identity(Logs.Log log) {
        return Hashing.sha256().hashString(log.identity(), UTF_8).toString();
    }
}
