package io.syncdiff.core.config;

import io.syncdiff.core.Database;
import io.syncdiff.core.Tls;
import java.util.Objects;
import java.util.Optional;

/** Reads a table under {@code data-sources}, but for its routes. */
final class DataSourceKeys {
    private static final int DEFAULT_PORT = 3306;

    private DataSourceKeys() {}

    static Optional<Database> read(String name, Section keys) {
        // The stand-in lets the other keys be checked when the address is wrong.
        Draft<Database> database = new Draft<>(Database.at("unknown", DEFAULT_PORT));
        keys.atMostOne("url", "host");
        keys.atMostOne("url", "port");
        if (!keys.has("url")) {
            keys.require("host");
        }
        keys.text("host", database.set((old, host) -> Database.at(host.strip(), DEFAULT_PORT)));
        keys.integer(
                "port",
                database.set((old, port) ->
                        Database.at(Objects.requireNonNull(old.login()).host(), port)));
        keys.text("url", database.set((old, url) -> Database.of(url)));
        keys.check("", () -> database.update(old -> old.name(name)));
        keys.text("user", database.set(Database::user));

        keys.atMostOne("password", "password-env", "password-file");
        keys.text("password", database.set(Database::password));
        keys.text("password-env", database.set((old, variable) -> old.password(environment(variable))));
        keys.path("password-file", database.set((old, file) -> old.password(TextFile.firstLine(file))));

        keys.value("snapshot", database.set((old, at) -> at.equals("") ? old : old.snapshot(at.toString())));
        keys.text("sql-hint-use-index", database.set((old, hint) -> {
            ConfigException.require(hint.equalsIgnoreCase("auto"), "The only value is \"auto\".");
            return old.indexHints(true);
        }));
        keys.text("sql-mode", database.set(Database::sqlMode));
        keys.integer("max-connections", database.set(Database::maxConnections));
        Section session = keys.section("session");
        for (String variable : session.keys()) {
            session.value(variable, database.set((old, value) -> old.session(variable, value)));
        }
        security(keys.section("security"), database);
        return Optional.of(database.value());
    }

    private static String environment(String variable) {
        String value = System.getenv(variable);
        if (value == null) {
            // The name is not repeated: people put the password itself here by mistake.
            throw new ConfigException("The environment variable that this names is not set. Export it first.");
        }
        return value;
    }

    private static void security(Section keys, Draft<Database> database) {
        String ca = pem(keys, "ca");
        String certificate = pem(keys, "cert");
        String key = pem(keys, "key");
        Draft<Optional<Tls.Mode>> mode = new Draft<>(Optional.empty());
        keys.choice("mode", Tls.Mode.class, mode.set((old, given) -> Optional.of(given)));
        if (mode.value().isPresent() || !(ca + certificate + key).isEmpty()) {
            keys.check("", () -> {
                Tls tls = Tls.ofPem(ca, certificate, key);
                database.update(old -> old.tls(mode.value().map(tls::mode).orElse(tls)));
                Objects.requireNonNull(database.value().login()).checkPem();
            });
        }
    }

    private static String pem(Section keys, String part) {
        keys.atMostOne(part + "-path", part + "-bytes");
        Draft<String> text = new Draft<>(keys.text(part + "-bytes"));
        keys.path(part + "-path", text.set((old, file) -> {
            String read = TextFile.read(file);
            ConfigException.require(!read.isBlank(), file + " is empty. It must hold PEM text.");
            return read;
        }));
        return text.value();
    }
}
