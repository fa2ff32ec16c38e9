package io.syncdiff.discover;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where each surveyed source table belongs, or why that is open. */
final class Matches {
    private final Survey survey;
    private final Map<Location, Match> matched = new HashMap<>();
    private final Map<Location, Leftover> doubts = new HashMap<>();

    Matches(Survey survey) {
        this.survey = survey;
    }

    void add(Location source, TableName target, Basis basis) {
        doubts.remove(source);
        matched.put(source, new Match(target, basis));
    }

    void doubt(Location source, String reason, List<TableName> candidates) {
        matched.remove(source);
        doubts.put(source, new Leftover(source, reason, candidates));
    }

    @Nullable
    Match of(Location source) {
        return matched.get(source);
    }

    /** The tables that are neither matched nor in doubt. */
    List<Location> untouched() {
        return survey.sources().keySet().stream()
                .filter(source -> !matched.containsKey(source) && !doubts.containsKey(source))
                .toList();
    }

    List<Leftover> leftovers() {
        return survey.sources().keySet().stream()
                .filter(source -> !matched.containsKey(source))
                .map(source -> doubts.getOrDefault(source, Leftover.notOnTarget(source)))
                .toList();
    }

    Map<TableName, List<Location>> sourcesByTarget() {
        Map<TableName, List<Location>> groups = new TreeMap<>();
        for (Location source : survey.sources().keySet()) {
            Match match = matched.get(source);
            if (match != null) {
                groups.computeIfAbsent(match.target(), target -> new ArrayList<>())
                        .add(source);
            }
        }
        return groups;
    }

    record Match(TableName target, Basis basis) {}

    /** What a match rests on. */
    enum Basis {
        NAME("by name"),
        DEFINITION("by the columns alone, since the names differ: check this"),
        MODEL("as the model proposed: check this");

        final String words;

        Basis(String words) {
            this.words = words;
        }
    }
}
