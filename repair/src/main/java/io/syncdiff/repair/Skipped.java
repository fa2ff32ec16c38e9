package io.syncdiff.repair;

import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import java.nio.file.Path;

/**
 * A repair that changed nothing. It holds no row value: the file has those, at that line.
 *
 * @param rows 1, or the number of equal rows that share the guard
 */
public record Skipped(TableName table, Action action, Path file, long line, long rows, String reason) {

    @Override
    public String toString() {
        return Printable.of(file + ":" + line + ": " + reason);
    }
}
