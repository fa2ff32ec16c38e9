package io.syncdiff.checkpoint;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** A checkpoint in one file that only its owner can read, since bounds are row data. */
public record FileCheckpointStore(Path file) implements CheckpointStore {

    @Override
    public Optional<byte[]> load() {
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(in.readNBytes(Envelope.MOST_BYTES));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", file, e);
        }
    }

    @Override
    public void save(byte[] bytes) {
        try {
            try (FileChannel channel = PrivateFiles.open(pending())) {
                channel.truncate(0);
                Channels.newOutputStream(channel).write(bytes);
                channel.force(true);
            }
            Files.move(pending(), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw PrivateFiles.failure("write", file, e);
        }
    }

    @Override
    public void delete() {
        PrivateFiles.delete(file);
        PrivateFiles.delete(pending());
    }

    private Path pending() {
        return file.resolveSibling(file.getFileName() + ".new");
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
