package io.syncdiff.mysql;

import io.syncdiff.model.Column;
import io.syncdiff.model.Index;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes tables of their catalog rows, and parses no rows twice. Both sides, a second reading and a schema's copies then
 * share one list of columns and one of indexes, which also compare at once. Thread-safe.
 */
public final class Definitions {
    /** The cells before this one name the table. */
    private static final int FIRST_CELL = 2;

    private final Map<String, Parsed> byText = new ConcurrentHashMap<>();

    /**
     * One table.
     *
     * @param extras MariaDB's checks, or TiDB's own view of the indexes
     */
    Parsed of(ServerFacts facts, List<TextRow> columns, List<TextRow> indexes, List<TextRow> extras) {
        StringBuilder text = new StringBuilder(1024).append(facts.product()).append(facts.version());
        for (List<TextRow> rows : List.of(columns, indexes, extras)) {
            text.append('\n');
            for (TextRow row : rows) {
                row.appendTo(text, FIRST_CELL);
            }
        }
        return byText.computeIfAbsent(
                text.toString(),
                unseen -> new Parsed(
                        List.copyOf(ColumnRows.parse(
                                columns, facts.product() == Product.MARIADB ? extras : List.of(), facts)),
                        List.copyOf(IndexRows.parse(
                                indexes, facts.product() == Product.TIDB ? extras : List.of(), facts))));
    }

    record Parsed(List<Column> columns, List<Index> indexes) {}
}
