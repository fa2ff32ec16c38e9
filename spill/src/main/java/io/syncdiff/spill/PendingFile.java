package io.syncdiff.spill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Printable;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A text file that gets its name only when it is whole. Closing it without a commit leaves the old file in place. */
public final class PendingFile implements Closeable {
    private final Path file;
    private final Path temporary;
    private final Writer out;

    /** Starts the file, and makes its folder. */
    public PendingFile(Path file, Readers readers) throws IOException {
        this.file = file;
        this.temporary = file.resolveSibling("." + file.getFileName() + ".tmp");
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.deleteIfExists(temporary);
        if (readers == Readers.OWNER
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(
                    temporary, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } else {
            Files.createFile(temporary);
        }
        // Not a channel's writer: a cancelled run's thread may be interrupted, and must still write its reports.
        this.out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(temporary.toFile()), UTF_8));
    }

    /** Writes a whole file. */
    public static void write(Path file, Readers readers, Content content) {
        try (PendingFile pending = new PendingFile(file, readers)) {
            content.writeTo(pending.out);
            pending.commit();
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** The error for a file that cannot be written. */
    public static DiffException failure(Path file, IOException cause) {
        return new DiffException(
                DiffException.Code.FILE,
                Printable.of("Cannot write " + file + " (" + cause
                        + "). Choose an output folder that you may write to and that has room."),
                cause);
    }

    public Writer writer() {
        return out;
    }

    /** Gives the file its name. */
    public void commit() throws IOException {
        out.close();
        Files.move(temporary, file, ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        try {
            out.close();
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Who may read a file. */
    public enum Readers {
        /** Whoever the umask allows. */
        DEFAULT,
        OWNER
    }

    /** What goes into a file. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }
}
