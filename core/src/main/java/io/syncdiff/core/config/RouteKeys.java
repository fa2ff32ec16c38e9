package io.syncdiff.core.config;

import io.syncdiff.core.Route;
import java.util.Optional;

/** Reads a route, in the form that a configuration file and a DM task share. */
public final class RouteKeys {
    private RouteKeys() {}

    /** The route, unless its patterns have a problem. */
    public static Optional<Route> read(String name, Section keys) {
        String schemaPattern = keys.requiredText("schema-pattern");
        String tablePattern = keys.text("table-pattern");
        String targetSchema = keys.requiredText("target-schema");
        String targetTable = keys.text("target-table");
        Draft<Optional<Route>> route = new Draft<>(Optional.empty());
        if (!schemaPattern.isEmpty() && !targetSchema.isEmpty()) {
            keys.check(
                    "",
                    () -> route.update(
                            old -> Optional.of(Route.tables(schemaPattern, tablePattern, targetSchema, targetTable)
                                    .name(name))));
        }
        keys.flag("case-sensitive", route.set((old, exact) -> old.map(made -> made.caseSensitive(exact))));
        extractor(keys, "table", Route::originTable, route);
        extractor(keys, "schema", Route::originSchema, route);
        extractor(keys, "source", Route::originSource, route);
        return route.value();
    }

    private static void extractor(Section parent, String part, Extractor adder, Draft<Optional<Route>> route) {
        Section keys = parent.section("extract-" + part);
        String column = keys.text("target-column");
        if (!column.isEmpty() || keys.has(part + "-regexp")) {
            keys.require("target-column");
            keys.require(part + "-regexp");
        }
        keys.text(
                part + "-regexp",
                route.set((old, regex) -> column.isEmpty() ? old : old.map(made -> adder.add(made, regex, column))));
    }

    private interface Extractor {
        Route add(Route route, String regex, String column);
    }
}
