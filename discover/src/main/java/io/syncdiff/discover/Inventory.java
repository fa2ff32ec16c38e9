package io.syncdiff.discover;

import static java.util.Objects.requireNonNull;

import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.DiffSettings;
import io.syncdiff.core.config.ConfigFile;
import io.syncdiff.core.config.Document;
import io.syncdiff.core.connect.Pools;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.TablePair;
import io.syncdiff.core.pairing.RulePairing;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.Connections;
import io.syncdiff.mysql.Instance;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The connected servers, and every table that their accounts can see. */
final class Inventory implements AutoCloseable {
    private static final int THREADS = 4;

    private final Pools pools;
    private final Connections connections = new Connections(Options.Limits.DEFAULT.statementTimeout(), 1);
    private final Map<String, Instance> instances = new HashMap<>();
    private final Map<String, List<TableName>> sourceTables = new LinkedHashMap<>();
    private final List<TableName> targetTables;
    private final String target;

    /** Connects to the blueprint's servers, and tells it whose passwords came from elsewhere. */
    Inventory(Blueprint blueprint, BiFunction<Side, Database, Database> credentials) {
        DiffBuilder builder = Diff.builder().target(blueprint.target).tables("*.*");
        blueprint.sources.forEach(builder::source);
        List<Database> given = builder.settings().databases();
        List<Database> databases = builder.databases(credentials).settings().databases();
        for (int i = 0; i < given.size(); i++) {
            if (!Objects.equals(given.get(i).login(), databases.get(i).login())) {
                blueprint.passwordElsewhere.add(given.get(i).name());
            }
        }
        target = blueprint.target.name();
        pools = new Pools(databases, THREADS);
        try {
            List<Instance> open = inParallel(databases, database -> connections.open(pools.endpoint(database)));
            List<List<TableName>> lists = inParallel(open, Catalog::list);
            for (int i = 0; i < open.size(); i++) {
                instances.put(open.get(i).name(), open.get(i));
                sourceTables.put(open.get(i).name(), lists.get(i));
            }
            targetTables = requireNonNull(sourceTables.remove(target));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    Instance instance(String name) {
        return requireNonNull(instances.get(name));
    }

    Instance target() {
        return instance(target);
    }

    Map<String, List<TableName>> sourceTables() {
        return sourceTables;
    }

    List<TableName> targetTables() {
        return targetTables;
    }

    List<TableName> tables(String instance) {
        return instance.equals(target) ? targetTables : requireNonNull(sourceTables.get(instance));
    }

    /** Whether two names stand for one server. Containers can agree in their identity, so the tables must agree too. */
    boolean areSame(String one, String other) {
        return instance(one).facts().identity().equals(instance(other).facts().identity())
                && tables(one).equals(tables(other));
    }

    /** What a run of this configuration would pair, by the same reader, router and pairing. */
    List<TablePair> pair(String configuration) {
        DiffSettings settings = ConfigFile.read(new Document("configuration", configuration), ConfigFile.Overrides.NONE)
                .settings();
        return new RulePairing(settings.sources(), settings.target(), settings.selection(), false)
                .pair(sourceTables, targetTables)
                .tables();
    }

    <I, O> List<O> inParallel(List<I> inputs, Function<I, O> function) {
        return connections.inParallel(inputs, THREADS, function);
    }

    @Override
    public void close() {
        try {
            connections.close();
        } finally {
            pools.close();
        }
    }
}
