package io.syncdiff.checkpoint;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.DiffException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Opens and deletes files that hold row data. */
final class PrivateFiles {
    private PrivateFiles() {}

    /** Opens a file to read and write. If it is new, only its owner can read it. */
    static FileChannel open(Path file) throws IOException {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Set<OpenOption> options = Set.of(
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                LinkOption.NOFOLLOW_LINKS);
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? FileChannel.open(
                        file,
                        options,
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : FileChannel.open(file, options);
    }

    static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure("delete", file, e);
        }
    }

    static DiffException failure(String verb, Path file, IOException e) {
        return new DiffException(
                DiffException.Code.FILE,
                "Cannot " + verb + " " + file + ": " + e.getMessage()
                        + ". Check the disk's free space and the folder's permissions, then run again.",
                e);
    }
}
