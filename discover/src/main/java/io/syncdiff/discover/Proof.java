package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;

import io.syncdiff.core.engine.TablePair;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a configuration pairs each source table with its target, and catches nothing else. */
final class Proof {
    private Proof() {}

    static void check(List<TablePair> pairs, Matches matches) {
        Map<Location, TableName> landed = new HashMap<>();
        List<String> faults = new ArrayList<>();
        for (TablePair pair : pairs) {
            for (TablePair.Source source : pair.sources()) {
                landed.put(source.location(), pair.target());
                if (pair.onTarget() && matches.of(source.location()) == null) {
                    faults.add(source.location() + " would be taken for part of " + pair.target());
                }
            }
        }
        matches.sourcesByTarget()
                .forEach((target, sources) -> sources.stream()
                        .filter(source -> !target.equals(landed.get(source)))
                        .forEach(source -> faults.add(source + " would not reach " + target)));
        matches.leftovers().stream()
                .filter(leftover -> !landed.containsKey(leftover.table()))
                .forEach(leftover -> faults.add(leftover.table() + " would go unreported"));
        require(
                faults.isEmpty(),
                "No rules could be proved: " + Names.few(faults)
                        + ". Choose fewer schemas, or write the routes by hand.");
    }
}
