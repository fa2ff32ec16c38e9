package io.syncdiff.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Identifier;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result that streams from a server, as the bytes that the server sent. Valid only inside the reader that got it. */
public final class Cursor {
    private final ResultSet results;

    Cursor(ResultSet results) {
        this.results = results;
    }

    public boolean next() throws SQLException {
        return results.next();
    }

    /** A cell of the current row, counted from 0; null for NULL. */
    public byte @Nullable [] bytes(int column) throws SQLException {
        return results.getBytes(column + 1);
    }

    public @Nullable String text(int column) throws SQLException {
        byte[] bytes = bytes(column);
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    /** A cell that holds an integer and is never NULL. */
    public long number(int column) throws SQLException {
        return Long.parseLong(requireNonNull(text(column)));
    }

    /** All remaining rows as text. */
    List<TextRow> toList() throws SQLException {
        ResultSetMetaData meta = results.getMetaData();
        int width = meta.getColumnCount();
        Map<String, Integer> labels = new HashMap<>();
        for (int i = 0; i < width; i++) {
            labels.put(Identifier.fold(String.valueOf(meta.getColumnLabel(i + 1))), i);
        }
        List<TextRow> rows = new ArrayList<>();
        while (next()) {
            String[] cells = new String[width];
            for (int i = 0; i < width; i++) {
                cells[i] = text(i);
            }
            rows.add(new TextRow(labels, cells));
        }
        return rows;
    }

    /** Consumes a result. It is called anew if the statement is tried again, so it keeps no state outside itself. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(Cursor cursor) throws SQLException;
    }
}
