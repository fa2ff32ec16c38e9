package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;
import static java.util.Objects.requireNonNull;

import io.syncdiff.core.Database;
import io.syncdiff.core.Route;
import io.syncdiff.core.config.ConfigFile;
import io.syncdiff.core.config.Document;
import io.syncdiff.core.config.Nearest;
import io.syncdiff.core.config.RangeCheck;
import io.syncdiff.core.config.RouteKeys;
import io.syncdiff.core.config.Section;
import io.syncdiff.core.pairing.FilterRule;
import io.syncdiff.core.pairing.NamePattern;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the TOML layouts of sync-diff-inspector 1.x and of md-toolkit into the parts of a configuration. */
final class OldFile {
    private static final List<String> OBSOLETE = List.of(
            "log-level",
            "chunk-size",
            "sample-percent",
            "use-checksum",
            "use-checkpoint",
            "fix-sql-file",
            "ignore-stats");

    private final List<Database> sources = new ArrayList<>();
    private final Database target;
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final Map<Route, Set<String>> routes = new LinkedHashMap<>();
    private final Map<TableName, Set<String>> listedSources = new LinkedHashMap<>();
    private final List<String> filter = new ArrayList<>();
    private final List<Blueprint.TableConfig> tableConfigs = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();

    OldFile(Document document) {
        Section top = document.root();
        require(
                ConfigFile.isInOldLayout(top),
                "This TOML file has no source-db, target-db or check-tables, so there is nothing to convert."
                        + " Give it to --config.");
        readSettings(top);
        boolean fromDm = settings.containsKey("dm-task");
        tables(top, "source-db", keys -> sources.add(database(keys, "source" + (sources.size() + 1))));
        Section targetKeys = top.section("target-db");
        target = fromDm && !top.has("target-db") ? unknown("target") : database(targetKeys, "target");
        if (fromDm) {
            sources.clear();
        } else {
            top.require("source-db");
        }
        tables(
                top,
                "table-rules",
                keys -> RouteKeys.read("", keys)
                        .ifPresent(route -> sources.forEach(source -> addRoute(route, source.name()))));
        tables(top, "check-tables", this::readCheckTables);
        tables(top, "table-config", keys -> readTableConfig(keys, !top.has("check-tables")));
        if (fromDm && filter.isEmpty()) {
            filter.add("*.*");
        } else if (!top.has("table-config")) {
            top.require("check-tables");
        }
        document.rejectUnknownKeys();
        document.requireNoProblem();
    }

    /** A new blueprint with all that the file says. */
    Blueprint blueprint() {
        Blueprint blueprint = new Blueprint(sources, target);
        blueprint.intro = "Converted by syncdiff init from an older layout.";
        blueprint.settings.putAll(settings);
        routes.forEach((route, instances) -> blueprint.addRoute(route, instances, "From the old file's rules."));
        blueprint.filter.addAll(filter);
        blueprint.tableConfigs.addAll(tableConfigs);
        if (!dropped.isEmpty()) {
            blueprint.notes.add(
                    "Left out, since syncdiff checks every row, sizes its own chunks and writes to the output"
                            + " folder: " + String.join(", ", dropped) + ".");
        }
        return blueprint;
    }

    /** The target tables whose source tables the file lists, and the sources that those are on. */
    Map<TableName, Set<String>> listedSources() {
        return listedSources;
    }

    private void readSettings(Section top) {
        top.integer("check-thread-count", count -> settings.put("check-thread-count", count));
        top.flag("export-fix-sql", on -> settings.put("export-fix-sql", on));
        top.flag("only-use-checksum", on -> settings.putIfAbsent("export-fix-sql", !on));
        top.flag("ignore-data-check", on -> settings.put("check-struct-only", on));
        top.flag("ignore-struct-check", on -> settings.put("check-data-only", on));
        if (Stream.of("check-struct-only", "check-data-only").map(settings::get).allMatch(Boolean.TRUE::equals)) {
            top.problem("ignore-struct-check", "With ignore-data-check, this leaves nothing to compare. Keep one.");
        }
        Stream.of("dm-addr", "dm-task").forEach(key -> top.text(key, text -> settings.put(key, text)));
        OBSOLETE.stream().filter(top::has).forEach(dropped::add);
    }

    private static Database database(Section keys, String defaultName) {
        String host = keys.requiredText("host").strip();
        String name = keys.text("instance-id");
        String user = keys.text("user");
        String password = keys.text("password");
        AtomicInteger port = new AtomicInteger(3306);
        keys.integer("port", port::set);
        AtomicReference<Database> database = new AtomicReference<>(unknown(defaultName));
        if (!host.isEmpty()) {
            keys.check(
                    "host",
                    () -> database.set(Database.at(host, port.get())
                            .name(name.isEmpty() ? defaultName : name)
                            .user(user)
                            .password(password)));
        }
        keys.value("snapshot", at -> database.updateAndGet(old -> at.equals("") ? old : old.snapshot(at.toString())));
        return requireNonNull(database.get());
    }

    /** Stands in for a server that the file does not give, and is never connected to. */
    private static Database unknown(String name) {
        return Database.at("unknown", 3306).name(name);
    }

    private void readCheckTables(Section keys) {
        String schema = FilterRule.escape(keys.requiredText("schema"));
        keys.require("tables");
        keys.eachText(
                "tables",
                table -> select(schema + "."
                        + (table.startsWith("~") ? anyCase(table.substring(1)) : FilterRule.escape(table))));
        keys.eachText(
                "exclude-tables", table -> select("!" + schema + "." + anyCase("^" + Patterns.quote(table) + "$")));
    }

    private void select(String rule) {
        filter.add(FilterRule.of(rule).text());
    }

    private static String anyCase(String regex) {
        // Every slash gets a backslash, unless it has one.
        return "/(?i)" + regex.replaceAll("(?<!\\\\)((?:\\\\\\\\)*)/", "$1\\\\/") + "/";
    }

    private void readTableConfig(Section keys, boolean selects) {
        TableName table = new TableName(either(keys, "schema", "target-struct"), either(keys, "table", "target-table"));
        Map<String, Object> kept = new LinkedHashMap<>();
        keys.text("range", range -> kept.put("range", RangeCheck.checked(range)));
        keys.text(
                "index-fields",
                fields -> kept.put("index-fields", List.of(fields.strip().split("\\s*,\\s*", -1))));
        List<String> ignored = keys.texts("ignore-columns");
        if (!ignored.isEmpty()) {
            kept.put("ignore-columns", ignored);
        }
        keys.text("collation");
        keys.flag("is-sharding", sharded -> {});
        tables(keys, "source-tables", source -> readSourceTable(source, table));
        if (!kept.isEmpty()) {
            tableConfigs.add(new Blueprint.TableConfig(table, kept));
        }
        if (selects && !table.schema().isEmpty()) {
            filter.add(FilterRule.selecting(table.schema(), table.table()).text());
        }
    }

    private void readSourceTable(Section keys, TableName table) {
        String instance = keys.requiredText("instance-id");
        boolean toolkit = keys.has("source-schema");
        UnaryOperator<String> pattern = name ->
                toolkit || name.startsWith("~") ? NumberRanges.toRoutePattern(name) : NamePattern.escapeForRoute(name);
        String schema = either(keys, "schema", "source-schema");
        String name = either(keys, "table", "source-table");
        List<String> known = sources.stream().map(Database::name).toList();
        if (!known.contains(instance)) {
            keys.problem("instance-id", "No source-db has this instance-id." + Nearest.hint(instance, known));
        } else if (!schema.isEmpty() && !table.schema().isEmpty()) {
            addRoute(Route.tables(pattern.apply(schema), pattern.apply(name), table.schema(), table.table()), instance);
            listedSources.computeIfAbsent(table, key -> new HashSet<>()).add(instance);
        }
    }

    private void addRoute(Route route, String instance) {
        routes.computeIfAbsent(route, key -> new HashSet<>()).add(instance);
    }

    /** A text that the two layouts keep under different keys. */
    private static String either(Section keys, String key, String toolkitKey) {
        keys.atMostOne(key, toolkitKey);
        return keys.requiredText(keys.has(toolkitKey) ? toolkitKey : key);
    }

    private static void tables(Section parent, String key, Consumer<Section> reader) {
        parent.each(key, text -> require(false, "Each item must be a table, as under [[" + key + "]]."), reader);
    }
}
