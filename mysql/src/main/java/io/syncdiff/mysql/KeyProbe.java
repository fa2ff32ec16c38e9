package io.syncdiff.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks one table where its keys lie. Every answer is a hint: any bounds at all give ranges that cover the table. */
public final class KeyProbe {
    private final Relation relation;
    private final ScanKey key;
    /** Cleared when the user's condition skips so many rows that a probe times out. */
    private boolean filtered;

    /** A probe of a table that has a key. Not thread-safe. */
    public KeyProbe(Relation relation) {
        this.relation = relation;
        this.key = requireNonNull(relation.key());
        this.filtered = !relation.range().isEmpty();
    }

    /** The first keys of a random sample of a range, in order. */
    public List<Key> sample(KeyRange range, double fraction, int limit) {
        return keys(range, fraction >= 1 ? "TRUE" : "RAND() < " + Literals.floating(fraction), " LIMIT " + limit);
    }

    /** The key that has this many rows before it in the range. */
    public Optional<Key> step(KeyRange range, long rows) {
        return keys(range, "TRUE", " LIMIT " + rows + ", 1").stream().findFirst();
    }

    /** Where the values of an integer first column lie in a range, whatever the user's condition; empty if it has none. */
    public Optional<Span> span(KeyRange range, long rows) {
        KeyColumn column = key.columns().get(0);
        String values =
                relation.unfiltered(List.of(range)).and(column.after(null)).select(column.bound(false)) + " ORDER BY "
                        + column.order(false);
        String sql = "SELECT (" + values + " LIMIT 1), (" + values + " LIMIT " + rows + ", 1), (" + values
                + " DESC LIMIT 1)";
        TextRow row = relation.instance().query(sql).get(0);
        return row.nullable(0) == null || row.nullable(2) == null
                ? Optional.empty()
                : Optional.of(new Span(
                        new BigInteger(row.get(0)),
                        row.nullable(1) == null ? null : new BigInteger(row.get(1)),
                        new BigInteger(row.get(2))));
    }

    /** The optimizer's estimate of the rows in each range, from two dives into the index. Not for TiDB. */
    public long[] estimate(List<KeyRange> ranges) {
        String sql = ranges.stream()
                .map(range -> relation.unfiltered(List.of(range)).select("1"))
                .collect(joining(" UNION ALL "));
        long[] rows = new long[ranges.size()];
        for (TextRow step : relation.instance().query("EXPLAIN FORMAT=TRADITIONAL " + sql)) {
            int select = (int) step.number(0);
            if (select >= 1 && select <= rows.length && !step.get("rows").isEmpty()) {
                rows[select - 1] = Long.parseLong(step.get("rows"));
            }
        }
        return rows;
    }

    private List<Key> keys(KeyRange range, String condition, String limit) {
        boolean sorted = !key.isWalkable();
        Slice slice = filtered ? relation.slice(range) : relation.unfiltered(List.of(range));
        String sql = slice.and(condition)
                        .select(key.columns().stream()
                                .map(column -> column.bound(sorted))
                                .collect(joining(", ")))
                + key.columns().stream()
                        .map(column -> column.order(sorted))
                        .collect(joining(", ", " ORDER BY ", limit));
        Patience patience =
                sorted ? Patience.scanning(relation.stats().bytes()) : filtered ? Patience.SPLIT : Patience.waiting(4);
        try {
            return relation.instance().read(sql, patience, this::readKeys);
        } catch (DiffException e) {
            if (e.code() != DiffException.Code.TIMEOUT || !patience.splittable()) {
                throw e;
            }
            filtered = false;
            return keys(range, condition, limit);
        }
    }

    private List<Key> readKeys(Cursor cursor) throws SQLException {
        List<Key> keys = new ArrayList<>();
        while (cursor.next()) {
            byte[][] cells = new byte[key.columns().size()][];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = key.columns().get(i).cell(cursor.bytes(i));
            }
            keys.add(new Key(cells));
        }
        return keys;
    }

    /**
     * Values of an integer column in a range.
     *
     * @param after the value that has the given number of rows before it; null if there are not that many
     */
    public record Span(BigInteger first, @Nullable BigInteger after, BigInteger last) {}
}
