package io.syncdiff.report;

import io.syncdiff.model.Cause;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One cause across all tables and columns, since one accident seldom stops at one table.
 *
 * @param places the most frequent first
 */
record CauseGroup(List<Place> places) {

    /** The groups, the most frequent first. */
    static List<CauseGroup> of(List<TableResult> tables) {
        Map<String, List<Place>> places = new LinkedHashMap<>();
        for (TableResult table : tables) {
            for (Cause cause : table.diagnosis().causes()) {
                places.computeIfAbsent(cause.description(), unused -> new ArrayList<>())
                        .add(new Place(table.name(), cause));
            }
        }
        List<CauseGroup> groups = new ArrayList<>();
        for (List<Place> group : places.values()) {
            group.sort(Comparator.comparingLong(place -> -place.cause().rows()));
            groups.add(new CauseGroup(group));
        }
        groups.sort(Comparator.comparingLong(group -> -group.total()));
        return groups;
    }

    /** The most frequent case, which stands for the group. */
    Cause cause() {
        return places.get(0).cause();
    }

    long total() {
        return places.stream().mapToLong(place -> place.cause().rows()).sum();
    }

    /** The total with its unit. Where two columns of one table are hit, a row may count twice. */
    String amount() {
        boolean rows = places.stream().map(Place::table).distinct().count() == places.size();
        return Words.count(total(), rows ? "row" : "value");
    }

    record Place(TableName table, Cause cause) {
        @Override
        public String toString() {
            return cause.column().isEmpty() ? table.toString() : table + "." + cause.column();
        }
    }
}
