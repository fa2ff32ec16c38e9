package io.syncdiff.live;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Location;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableName;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One target table as it is compared.
 *
 * @param definition a hash of all that decides whether its rows are equal, other than the rows
 * @param readsOthers whether its range may read other tables
 * @param origins the target table and its sources
 */
record Shape(TableName name, String definition, boolean readsOthers, List<Origin> origins) {
    private static final Pattern SUBQUERY = Pattern.compile("(?i)\\b(select|table)\\b");

    record Origin(Location location, boolean onSource, KeyReader keys) {}

    static Shape of(TablePlan plan, String definition) {
        return new Shape(
                plan.name(),
                definition,
                plan.relations().stream()
                        .anyMatch(relation -> SUBQUERY.matcher(relation.range()).find()),
                plan.relations().stream()
                        .map(relation -> new Origin(
                                plan.layout().origins().get(relation.origin()),
                                relation.side() == Side.SOURCE,
                                new KeyReader(plan.layout().identity().stream()
                                        .map(relation.fields()::get)
                                        .toList())))
                        .toList());
    }
}
