package io.syncdiff.repair;

import io.syncdiff.spill.PendingFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one fix file in bounded transactions. There is no file unless it gets a statement and is finished. */
final class FixWriter implements AutoCloseable {
    /** The comments around the repairs. What stands outside them only sets and restores the session. */
    static final String BEGIN = "-- begin";

    static final String END = "-- end";
    static final int TRANSACTION_ROWS = 1000;
    static final int TRANSACTION_BYTES = 1 << 20;

    private final Path path;
    private final FixHeader header;
    private final List<String> before;
    private final List<String> after;
    private @Nullable PendingFile file;
    private long rows;
    private long openRows;
    private long openBytes;

    FixWriter(Path path, FixHeader header, List<String> before, List<String> after) {
        this.path = path;
        this.header = header;
        this.before = before;
        this.after = after;
    }

    /** Adds a statement, which has no semicolon yet. */
    void statement(String sql) {
        write(sql, ";\n");
        openBytes += sql.length();
    }

    /** Notes that the statements so far mend this many more rows, and ends the transaction if it is large enough. */
    void mended(long count) {
        rows += count;
        openRows += count;
        if (openRows >= TRANSACTION_ROWS || openBytes >= TRANSACTION_BYTES) {
            commit();
        }
    }

    void commit() {
        if (openBytes > 0) {
            endTransaction("COMMIT");
        }
    }

    /** Adds a statement that commits or rolls back. */
    void endTransaction(String sql) {
        statement(sql);
        openRows = 0;
        openBytes = 0;
    }

    /** Gives the file its name, and returns how many rows it mends. */
    long finish() {
        commit();
        if (file != null) {
            write(END, "\n");
            after.forEach(this::statement);
            try {
                file.commit();
            } catch (IOException e) {
                throw PendingFile.failure(path, e);
            }
        }
        return rows;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw PendingFile.failure(path, e);
        }
    }

    private void write(String text, String end) {
        try {
            if (file == null) {
                file = new PendingFile(path, PendingFile.Readers.OWNER);
                file.writer().write(header.text() + String.join(";\n", before) + ";\n" + BEGIN + "\n");
            }
            file.writer().append(text).append(end);
        } catch (IOException e) {
            throw PendingFile.failure(path, e);
        }
    }
}
