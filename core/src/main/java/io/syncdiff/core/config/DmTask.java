package io.syncdiff.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.syncdiff.core.Database;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.Tls;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.tomlj.TomlArray;

/**
 * A task of TiDB Data Migration, which knows the databases and the routes.
 *
 * @param secretKey in hexadecimal; empty for DM's legacy key
 */
record DmTask(String address, String name, String secretKey) {

    static DmTask of(Section top, ConfigFile.Overrides overrides) {
        String address = top.text("dm-addr");
        String name = top.text("dm-task");
        Draft<String> key = new Draft<>("");
        top.path("dm-secret-key-file", key.set((old, file) -> {
            String hex = TextFile.firstLine(file).strip();
            ConfigException.require(
                    hex.length() == 64 && hex.chars().allMatch(HexFormat::isHexDigit),
                    "The file must hold 64 hexadecimal digits, as DM's secret-key-path does.");
            return hex;
        }));
        DmTask task = new DmTask(
                overrides.dmAddress().isEmpty() ? address : overrides.dmAddress(),
                overrides.dmTask().isEmpty() ? name : overrides.dmTask(),
                key.value());
        if (task.isNamed()) {
            top.check("dm-addr", () -> DmMaster.url(task.address, task.name));
            if (task.name.isEmpty()) {
                top.problem("dm-task", "dm-addr needs the name of a task.");
            }
        }
        return task;
    }

    boolean isNamed() {
        return !address.isEmpty() || !name.isEmpty();
    }

    void addDatabasesTo(DiffBuilder builder) {
        // DM lists sources in any order, and a checkpoint needs the same one each time.
        List<Document> subtasks = DmMaster.subtasks(address, name).stream()
                .map(text -> new Document("DM task " + name, text))
                .sorted(Comparator.comparing(subtask -> subtask.root().text("source-id")))
                .toList();
        for (Document subtask : subtasks) {
            Section keys = subtask.root();
            String id = keys.requiredText("source-id");
            Draft<Boolean> exact = new Draft<>(false);
            keys.flag("case-sensitive", exact.set((old, given) -> given));
            Draft<Database> source = new Draft<>(database(keys.section("from")));
            keys.each(
                    "route-rules",
                    text -> keys.problem("route-rules", "Each item must be a table."),
                    rule -> RouteKeys.read("", rule)
                            .map(route -> route.caseSensitive(exact.value()))
                            .ifPresent(source.set(Database::route)));
            subtask.requireNoProblem();
            builder.source(source.value().name(id));
        }
        builder.target(database(subtasks.get(0).root().section("to")).name("target"));
        subtasks.get(0).requireNoProblem();
    }

    private Database database(Section keys) {
        String host = keys.requiredText("host");
        keys.require("port");
        Draft<Database> database = new Draft<>(Database.at("unknown", 1));
        keys.integer("port", database.set((old, port) -> Database.at(host, port)));
        keys.text("user", database.set(Database::user));
        keys.text("password", database.set((old, stored) -> old.password(DmPassword.read(stored, secretKey))));
        Section security = keys.section("security");
        security.check(
                "",
                () -> database.update(old -> old.tls(
                        Tls.ofPem(pem(security, "ssl-ca"), pem(security, "ssl-cert"), pem(security, "ssl-key")))));
        return database.value();
    }

    /** The paths are those of DM's machine, so the bytes come first. */
    private static String pem(Section keys, String key) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        keys.value(key + "-bytes", value -> {
            for (Object item : value instanceof TomlArray array ? array.toList() : List.of(value)) {
                ConfigException.require(item instanceof Long, "This must be a list of bytes.");
                bytes.write(((Long) item).intValue());
            }
        });
        Draft<String> text = new Draft<>(bytes.toString(UTF_8));
        keys.path(key, text.set((old, file) -> old.isEmpty() ? TextFile.read(file) : old));
        return text.value();
    }

    @Override
    public String toString() {
        return name;
    }
}
