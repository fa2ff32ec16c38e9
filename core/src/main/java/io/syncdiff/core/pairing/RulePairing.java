package io.syncdiff.core.pairing;

import io.syncdiff.core.Database;
import io.syncdiff.core.Route;
import io.syncdiff.core.engine.Pairing;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.SchemaPrefix;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Pairs tables by the user's filter, routes and table rules, and by the schemas that the databases name. */
public final class RulePairing implements Pairing {
    private final List<Database> sources;
    private final String targetName;
    private final Implied implied;
    private final Selection selection;
    private final boolean skipOneSided;

    /** With {@code skipOneSided}, a filter rule that matches nothing gets a note instead of an error. */
    public RulePairing(List<Database> sources, Database target, Selection selection, boolean skipOneSided) {
        this.sources = List.copyOf(sources);
        this.targetName = target.name();
        this.implied = Implied.of(sources, target);
        this.selection = selection;
        this.skipOneSided = skipOneSided;
    }

    @Override
    public Pairs pair(Map<String, List<TableName>> sourceTables, List<TableName> targetTables) {
        boolean chosen = !selection.tables().isEmpty();
        Matching matching = new Matching(targetName, filter(), targetTables, selection.notes());
        for (Database source : sources) {
            List<TableName> tables = sourceTables.getOrDefault(source.name(), List.of());
            if (!source.routes().isEmpty()) {
                matching.addSource(source.name(), source.routes(), true, tables);
                continue;
            }
            // A URL may name a schema only to have one to connect to, such as "mysql".
            boolean named = tables.stream().anyMatch(table -> table.schema().equals(source.schema()));
            List<Route> routes = named || !chosen ? implied.routes(source) : List.of();
            if (!routes.isEmpty()) {
                Implied.requireVisible(source, tables);
            }
            matching.addSource(source.name(), routes, false, tables);
        }
        return matching.finish(selection.rules(), skipOneSided);
    }

    @Override
    public List<SchemaPrefix> schemas() {
        List<NamePattern> patterns = new ArrayList<>();
        filter().forEach(rule -> patterns.add(rule.schema()));
        for (Database source : sources) {
            patterns.add(NamePattern.of(source.schema()));
            source.routes()
                    .forEach(route -> patterns.add(NamePattern.ofRoute(route.schemaPattern(), route.caseSensitive())));
        }
        return patterns.stream()
                .map(pattern -> new SchemaPrefix(pattern.prefix(), pattern.literal()))
                .toList();
    }

    @Override
    public boolean selects(TableName target) {
        return new TableFilter(filter()).selects(target);
    }

    private List<FilterRule> filter() {
        return selection.tables().isEmpty() ? List.of(implied.filter()) : selection.tables();
    }
}
