package io.syncdiff.core.run;

import io.syncdiff.checkpoint.CheckpointStore;
import io.syncdiff.checkpoint.FileCheckpointStore;
import io.syncdiff.checkpoint.Journal;
import io.syncdiff.model.DiffException;
import io.syncdiff.repair.FixFolder;
import io.syncdiff.report.Reports;
import io.syncdiff.spill.PendingFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A run's output folder, held against other runs until it is closed. It deletes only files that syncdiff wrote. */
public final class OutputFolder implements AutoCloseable {
    private static final String LOCK = ".lock";
    /** Closing any channel to a file drops the process's lock on it, so a second run in this JVM must not open one. */
    private static final String HELD = "io.syncdiff.held.";

    private final Path path;
    private final @Nullable FileChannel lock;
    private final String claim;

    private OutputFolder(Path path, @Nullable FileChannel lock, String claim) {
        this.path = path;
        this.lock = lock;
        this.claim = claim;
    }

    /**
     * Makes the folder if need be, and locks it. The lock ends with the process, however that ends.
     *
     * @throws DiffException if another run holds it
     */
    public static OutputFolder lock(Path path) {
        DiffException inUse = new DiffException(
                DiffException.Code.CONFIG,
                "The output folder " + path
                        + " is in use by another run. Wait for it to end, or choose another folder.");
        try {
            String claim = HELD + Files.createDirectories(path).toRealPath();
            // Unlike a static field, this is shared by every copy of the library in the JVM.
            if (System.getProperties().putIfAbsent(claim, "") != null) {
                throw inUse;
            }
            FileChannel channel = null;
            try {
                channel = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                if (channel.tryLock() == null) {
                    throw inUse;
                }
                return new OutputFolder(path, channel, claim);
            } catch (IOException | DiffException e) {
                new OutputFolder(path, channel, claim).close();
                throw e;
            }
        } catch (IOException e) {
            throw PendingFile.failure(path, e);
        }
    }

    public Path path() {
        return path;
    }

    public Path checkpoints() {
        return path.resolve("checkpoint");
    }

    public CheckpointStore checkpoint() {
        return new FileCheckpointStore(checkpoints().resolve("syncdiff.pb.zst"));
    }

    /** The folder of the fix files for a target. */
    public Path fixes(String target) {
        return path.resolve("fix-on-" + target.replaceAll("[^\\p{L}\\p{N}._-]", "_"));
    }

    /** Deletes an earlier run's reports and fix files, so that a run that dies leaves no stale verdict. */
    public void clearResults(String target) {
        try {
            Files.createDirectories(checkpoints());
            for (String name : Reports.FILE_NAMES) {
                Files.deleteIfExists(path.resolve(name));
            }
        } catch (IOException e) {
            throw PendingFile.failure(path, e);
        }
        FixFolder.clear(fixes(target));
    }

    public void discardCheckpoint() {
        checkpoint().delete();
        Journal.deleteAll(checkpoints());
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw PendingFile.failure(path, e);
        } finally {
            System.getProperties().remove(claim);
        }
    }
}
