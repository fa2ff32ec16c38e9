package io.syncdiff.core.config;

import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.Route;
import io.syncdiff.core.TableRule;
import io.syncdiff.model.Mode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Fills a builder from a TOML file. All problems are reported at once, each with its file, line and key. */
public final class ConfigFile {
    private final DiffBuilder builder = Diff.builder();
    private final Document document;
    private final Section top;
    private final Section task;

    private ConfigFile(Document document) {
        this.document = document;
        top = document.root();
        task = top.section("task");
    }

    /** Reads a file as it stands. */
    public static DiffBuilder read(Path file) {
        return read(file, Overrides.NONE);
    }

    /** Reads a file, and asks DM for the databases if it or the overrides name a task. */
    public static DiffBuilder read(Path file, Overrides overrides) {
        Document document = new Document(file.toString(), TextFile.read(file));
        ConfigException.require(
                !isInOldLayout(document.root()),
                file
                        + " is in the layout of sync-diff-inspector 1.x or of md-toolkit. Convert it with: syncdiff init --from "
                        + file + " --output new.toml");
        return read(document, overrides);
    }

    /** Whether a file is in the layout of sync-diff-inspector 1.x or of md-toolkit, which {@code init} converts. */
    public static boolean isInOldLayout(Section top) {
        return top.keys().stream().anyMatch(key -> key.matches("(?i)source-db|target-db|check-tables"));
    }

    /** Reads a configuration that is not, or not yet, in a file. */
    public static DiffBuilder read(Document document, Overrides overrides) {
        return new ConfigFile(document).fill(overrides);
    }

    private DiffBuilder fill(Overrides overrides) {
        RunKeys.read(top, overrides, builder);
        DmTask dm = DmTask.of(top, overrides);
        task.path("output-dir", builder::outputFolder);
        task.text("syncpoint-changefeed", builder::changefeed);
        if (!task.texts("source-routes").isEmpty()) {
            builder.note(
                    task.place("source-routes") + "This key has no effect. List routes in a source's route-rules.");
        }
        boolean urlsChoose = databases(dm.isNamed());
        if (overrides.tablesGiven()) {
            task.texts("target-check-tables");
        } else if (task.has("target-check-tables") || !urlsChoose) {
            builder.tables(TableConfigKeys.filter(task, "target-check-tables").toArray(String[]::new));
        }
        tableConfigs();
        document.rejectUnknownKeys();
        document.requireNoProblem();
        if (dm.isNamed()) {
            dm.addDatabasesTo(builder);
        }
        return builder;
    }

    /** Returns whether a database's URL names a schema. */
    private boolean databases(boolean fromDm) {
        Section defined = top.section("data-sources");
        Section definedRoutes = top.section("routes");
        if (fromDm) {
            task.texts("source-instances");
            task.text("target-instance");
        }
        Set<String> sources = fromDm ? Set.of() : references(task, "source-instances", defined);
        String target = fromDm ? "" : task.requiredText("target-instance");
        if (!target.isEmpty()) {
            task.check("target-instance", () -> requireDefined(target, defined));
        }
        if (!fromDm && task.texts("source-instances").isEmpty()) {
            task.problem("source-instances", "List at least one of the data-sources, as in [\"mysql1\"].");
        }
        Set<String> used = new HashSet<>(sources);
        used.add(target);

        Map<String, Set<String>> routeNames = new HashMap<>();
        Map<String, Database> databases = defined.named(used, (name, keys) -> {
            Set<String> names = references(keys, "route-rules", definedRoutes);
            if (sources.contains(name)) {
                routeNames.put(name, names);
            } else if (name.equals(target) && !names.isEmpty()) {
                builder.note(keys.place("route-rules") + "Routes have no effect on the target. Give them to a source.");
            }
            return DataSourceKeys.read(name, keys);
        });
        Set<String> usedRoutes = new HashSet<>();
        routeNames.values().forEach(usedRoutes::addAll);
        Map<String, Route> routes = definedRoutes.named(usedRoutes, RouteKeys::read);
        noteUnused(definedRoutes, usedRoutes, "No compared source lists this route in its route-rules.");
        noteUnused(defined, used, fromDm ? "The DM task's databases are used instead." : "The task does not use this.");

        for (String name : sources) {
            Route[] own =
                    inOrder(routeNames.getOrDefault(name, Set.of()), routes).toArray(Route[]::new);
            // One data source may be both sides, with a route between two of its schemas.
            Optional.ofNullable(databases.get(name))
                    .map(source -> name.equals(target) ? source.name(source.name() + "-source") : source)
                    .ifPresent(source -> builder.source(source.route(own)));
        }
        Optional.ofNullable(databases.get(target)).ifPresent(builder::target);
        return inOrder(used, databases).stream()
                .anyMatch(database -> !database.schema().isEmpty());
    }

    private void tableConfigs() {
        Section defined = top.section("table-configs");
        Set<String> used = references(task, "target-configs", defined);
        Map<String, TableRule> rules = defined.named(used, (name, keys) -> TableConfigKeys.read(keys));
        inOrder(used, rules).forEach(builder::rule);
        noteUnused(defined, used, "This has no effect until task.target-configs lists it.");
    }

    private static Set<String> references(Section keys, String key, Section defined) {
        Set<String> names = new LinkedHashSet<>();
        keys.eachText(key, name -> {
            requireDefined(name, defined);
            names.add(name);
        });
        return names;
    }

    private static void requireDefined(String name, Section defined) {
        if (!defined.keys().contains(name)) {
            throw new ConfigException(
                    "There is no [" + defined.path() + "." + name + "]." + defined.hint(name, defined.keys()));
        }
    }

    private void noteUnused(Section defined, Set<String> used, String note) {
        defined.keys().stream()
                .filter(name -> !used.contains(name))
                .forEach(name -> builder.note(defined.place(name) + note));
    }

    private static <T> List<T> inOrder(Set<String> names, Map<String, T> values) {
        List<T> found = new ArrayList<>();
        names.forEach(name -> Optional.ofNullable(values.get(name)).ifPresent(found::add));
        return found;
    }

    /**
     * What flags say that the builder cannot take afterwards.
     *
     * @param dmAddress replaces {@code dm-addr}, unless it is empty
     * @param dmTask replaces {@code dm-task}, unless it is empty
     * @param modesOff modes whose keys are passed over
     * @param tablesGiven whether {@code target-check-tables} is passed over
     */
    public record Overrides(String dmAddress, String dmTask, Set<Mode> modesOff, boolean tablesGiven) {
        public static final Overrides NONE = new Overrides("", "", Set.of(), false);
    }
}
