package io.syncdiff.repair;

import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import java.nio.file.Path;

/**
 * A repair that changed nothing.
 *
 * @param rows 1, or the number of equal rows that share the guard
 * @param excerpt the start of the guard or row at that line of the file. It holds row values, unlike the rest.
 */
public record Skipped(TableName table, Action action, Path file, long line, long rows, String reason, String excerpt) {

    @Override
    public String toString() {
        return Printable.of(table + ": " + reason + " (" + file.getFileName() + ", line " + line + ")");
    }
}
