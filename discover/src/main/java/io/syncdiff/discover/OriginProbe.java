package io.syncdiff.discover;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multimaps;
import io.syncdiff.model.Column;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Location;
import io.syncdiff.model.Table;
import io.syncdiff.mysql.Literals;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.TextRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Finds a few rows of a few shards on the target, and reads their origin columns. The set of a column's values would not
 * do: it cannot show which shard has which.
 */
final class OriginProbe {
    private static final int SHARDS_OF_A_SERVER = 6;
    private static final int ROWS = 8;
    private static final int MOST_FOUND = 200;

    private final Inventory inventory;
    private final Survey survey;
    private final Table target;
    private final List<Column> origins;

    OriginProbe(Inventory inventory, Survey survey, Table target, List<Column> origins) {
        this.inventory = inventory;
        this.survey = survey;
        this.target = target;
        this.origins = origins;
    }

    /**
     * The origin columns' values in the rows that were found, by shard. A table that is slow or may not be read gives none.
     *
     * @param likely a column's likely values for a shard, with which a key that starts with the column can be used
     */
    Map<Location, List<List<String>>> read(List<Location> shards, BiFunction<Location, Column, Set<String>> likely) {
        Map<Location, List<List<String>>> seen = new HashMap<>();
        try {
            for (Location shard : sample(shards)) {
                String rows = someRows(shard);
                if (rows.isEmpty()) {
                    continue;
                }
                String guess = origins.stream()
                        .filter(column -> !likely.apply(shard, column).isEmpty())
                        .map(column -> " AND " + Identifier.quote(column.name()) + " IN "
                                + Literals.list(likely.apply(shard, column)))
                        .collect(joining());
                List<List<String>> found = onTarget(rows + guess);
                found = found.isEmpty() ? onTarget(rows) : found;
                if (!found.isEmpty()) {
                    seen.put(shard, found);
                }
            }
        } catch (DiffException e) {
            if (e.code() == DiffException.Code.UNREACHABLE || e.code() == DiffException.Code.CANCELLED) {
                throw e;
            }
            return Map.of();
        }
        return seen;
    }

    /** Of each server some shards from the first to the last, and as many of those that seem to have rows. */
    private Set<Location> sample(List<Location> shards) {
        Set<Location> sample = new LinkedHashSet<>();
        for (List<Location> all :
                Multimaps.asMap(Multimaps.index(shards, Location::instance)).values()) {
            for (List<Location> some :
                    List.of(all, all.stream().filter(survey::seemsFilled).toList())) {
                for (int i = 0; i < SHARDS_OF_A_SERVER && !some.isEmpty(); i++) {
                    sample.add(some.get(i * (some.size() - 1) / (SHARDS_OF_A_SERVER - 1)));
                }
            }
        }
        return sample;
    }

    /** A condition that finds some of a shard's rows on the target; empty if it has none. */
    private String someRows(Location shard) {
        List<Column> columns = survey.source(shard).columns().stream()
                .filter(column -> isPlain(column)
                        && target.column(column.name())
                                .filter(OriginProbe::isPlain)
                                .isPresent())
                .toList();
        if (columns.isEmpty()) {
            return "";
        }
        String sql = "SELECT " + list(columns) + " FROM " + shard.table().quoted() + " LIMIT " + ROWS;
        List<String> rows = new ArrayList<>();
        for (TextRow row : inventory.instance(shard.instance()).query(sql)) {
            rows.add(IntStream.range(0, columns.size())
                    .mapToObj(i -> Identifier.quote(columns.get(i).name()) + " <=> "
                            + (row.nullable(i) == null ? "NULL" : Literals.text(row.get(i))))
                    .collect(joining(" AND ")));
        }
        return rows.isEmpty() ? "" : "(" + String.join(" OR ", rows) + ")";
    }

    private List<List<String>> onTarget(String condition) {
        String sql = "SELECT " + list(origins) + " FROM " + target.name().quoted() + " WHERE " + condition + " LIMIT "
                + MOST_FOUND;
        return inventory.target().read(sql, Patience.SPLIT, cursor -> {
            List<List<String>> rows = new ArrayList<>();
            while (cursor.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 0; i < origins.size(); i++) {
                    row.add(Objects.toString(cursor.text(i), ""));
                }
                rows.add(row);
            }
            return rows;
        });
    }

    /** Whether the column's text finds its value again. */
    private static boolean isPlain(Column column) {
        return switch (column.type().family()) {
            case INTEGER, DECIMAL, DATE -> true;
            case TEXT -> !column.type().isLob();
            default -> false;
        };
    }

    private static String list(List<Column> columns) {
        return columns.stream()
                .map(column -> column.type().charset() == null
                        ? Identifier.quote(column.name())
                        : "CONVERT(" + Identifier.quote(column.name()) + " USING utf8mb4)")
                .collect(joining(", "));
    }
}
