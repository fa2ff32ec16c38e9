package io.syncdiff.live.stream;

import io.syncdiff.model.Charsets;
import io.syncdiff.model.TableName;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * A statement from the log, read just far enough to tell what it does and to which tables. A full parser would have to
 * know each product's whole grammar, and a statement that it refused would hide its tables.
 */
final class LoggedSql {
    private static final long NO_BACKSLASH_ESCAPES = 1L << 20;
    private static final Set<String> SCHEMA_OBJECTS =
            Set.of("VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT", "PACKAGE");
    private static final Set<String> SERVER_OBJECTS =
            Set.of("USER", "ROLE", "SERVER", "TABLESPACE", "LOGFILE", "INSTANCE", "RESOURCE", "SPATIAL", "LIBRARY");

    enum Kind {
        BEGIN,
        COMMIT,
        ROLLBACK,
        XA_COMMIT,
        XA_ROLLBACK,
        /** Savepoints and {@code XA END}. */
        NOTHING,
        /** Changes rows. */
        DML,
        DDL,
        ADMINISTRATION,
        UNKNOWN
    }

    private final String defaultSchema;
    private final String text;
    private final SqlWords words;
    private final List<TableName> tables = new ArrayList<>();
    private final List<String> droppedSchemas = new ArrayList<>();
    private boolean keepsColumns;
    private final Kind kind;

    LoggedSql(String defaultSchema, String text, boolean backslashEscapes) {
        this.defaultSchema = defaultSchema;
        this.text = text;
        words = new SqlWords(text, backslashEscapes);
        kind = classify();
    }

    /**
     * Reads a query event.
     *
     * @param extraHeader how many more fixed bytes the event has than a plain query
     */
    static LoggedSql read(Bytes event, int extraHeader, IntFunction<String> charsets) {
        event.skip(8);
        int schemaLength = event.oneByte();
        event.skip(2);
        int settingsLength = (int) event.number(2);
        event.skip(extraHeader);
        Bytes settings = event.slice(settingsLength);
        String schema = event.utf8(schemaLength);
        event.skip(1);
        long sqlMode = 0;
        int collation = 0;
        // Settings have no lengths. The client's character set comes after these few and before all others.
        while (settings.remaining() > 0 && collation == 0) {
            switch (settings.oneByte()) {
                case 0, 3 -> settings.skip(4);
                case 1 -> sqlMode = settings.number(8);
                case 6 -> settings.skip(settings.oneByte());
                case 4 -> collation = (int) settings.number(2);
                default -> settings.skip(settings.remaining());
            }
        }
        String name = collation == 0 ? "binary" : charsets.apply(collation);
        Charset charset = name.equals("binary") ? StandardCharsets.UTF_8 : Charsets.of(name);
        String text = new String(event.take(event.remaining()), charset);
        return new LoggedSql(schema, text, (sqlMode & NO_BACKSLASH_ESCAPES) == 0);
    }

    Kind kind() {
        return kind;
    }

    String defaultSchema() {
        return defaultSchema;
    }

    String text() {
        return text;
    }

    List<TableName> tables() {
        return tables;
    }

    List<String> droppedSchemas() {
        return droppedSchemas;
    }

    /** Whether DDL may concern a table. Letter case is ignored, since some servers ignore it. */
    boolean names(TableName table) {
        return droppedSchemas.stream().anyMatch(table.schema()::equalsIgnoreCase)
                || tables.stream().anyMatch(named -> named.toString().equalsIgnoreCase(table.toString()));
    }

    /** Whether the columns that the tables had before this DDL keep their places, names and types. */
    boolean keepsColumns() {
        return keepsColumns;
    }

    /** The id in an XA statement, which the server writes as {@code X'..',X'..',1}. */
    String xid() {
        return text.substring(text.indexOf("X'"))
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace('x', 'X');
    }

    private Kind classify() {
        String verb = words.keyword();
        words.take();
        return switch (verb) {
            case "BEGIN" -> Kind.BEGIN;
            case "COMMIT" -> Kind.COMMIT;
            // These are logged only where some of the rows before them cannot be undone.
            case "ROLLBACK" -> words.atEnd() ? Kind.ROLLBACK : Kind.DML;
            case "SAVEPOINT", "RELEASE", "" -> Kind.NOTHING;
            case "XA" ->
                switch (words.keyword()) {
                    case "START", "BEGIN" -> Kind.BEGIN;
                    case "COMMIT" -> Kind.XA_COMMIT;
                    case "ROLLBACK" -> Kind.XA_ROLLBACK;
                    default -> Kind.NOTHING;
                };
            case "INSERT", "UPDATE", "DELETE", "REPLACE", "LOAD", "SELECT", "WITH", "DO", "CALL", "(" -> Kind.DML;
            case "GRANT", "REVOKE", "FLUSH", "ANALYZE", "OPTIMIZE", "INSTALL", "UNINSTALL" -> Kind.ADMINISTRATION;
            case "SET" -> words.accept("STATEMENT") && words.skipPast("FOR") ? classify() : Kind.ADMINISTRATION;
            case "TRUNCATE" -> {
                words.accept("TABLE");
                keepsColumns = true;
                yield addTables(false);
            }
            case "CREATE", "ALTER", "DROP", "RENAME", "REPAIR" -> definition(verb);
            default -> Kind.UNKNOWN;
        };
    }

    private Kind definition(String verb) {
        boolean replaces = words.accept("OR") && words.accept("REPLACE");
        while (!words.atEnd()) {
            String object = words.keyword();
            words.take();
            switch (object) {
                case "TEMPORARY" -> {
                    return Kind.ADMINISTRATION;
                }
                // The account may be called anything, even "user" or "table".
                case "DEFINER" -> {
                    words.accept("=");
                    words.take();
                }
                case "TABLE", "TABLES", "SEQUENCE" -> {
                    addTables(!verb.equals("CREATE") && !verb.equals("ALTER"));
                    keepsColumns = !replaces && (verb.equals("CREATE") || verb.equals("REPAIR"));
                    return verb.equals("ALTER") ? alteration() : Kind.DDL;
                }
                case "INDEX" -> {
                    words.skipPast("ON");
                    keepsColumns = true;
                    return addTables(false);
                }
                case "DATABASE", "SCHEMA" -> {
                    skipIfExists();
                    if (verb.equals("DROP") || replaces) {
                        droppedSchemas.add(words.take());
                    }
                    return Kind.DDL;
                }
                default -> {
                    if (SCHEMA_OBJECTS.contains(object)) {
                        return Kind.DDL;
                    }
                    if (SERVER_OBJECTS.contains(object) && !words.keyword().equals("INDEX")) {
                        return Kind.ADMINISTRATION;
                    }
                }
            }
        }
        return Kind.UNKNOWN;
    }

    private Kind addTables(boolean several) {
        skipIfExists();
        do {
            tables.add(words.takeTable(defaultSchema));
        } while (several && words.skipPast(",", "TO"));
        return Kind.DDL;
    }

    private void skipIfExists() {
        if (words.accept("IF")) {
            words.skipPast("EXISTS");
        }
    }

    /** Finds the other tables that an ALTER TABLE names: its new name, and one that it swaps a partition with. */
    private Kind alteration() {
        keepsColumns = true;
        while (!words.atEnd()) {
            if (words.accept("RENAME")) {
                boolean index = words.accept("INDEX", "KEY");
                keepsColumns &= index;
                if (!index && !words.accept("COLUMN")) {
                    words.accept("TO", "AS", "=");
                    addTables(false);
                }
            } else if (words.accept("TABLE")) {
                addTables(false);
            } else if (words.accept("DROP")) {
                keepsColumns &= words.accept(
                        "INDEX", "KEY", "PRIMARY", "FOREIGN", "CONSTRAINT", "CHECK", "PARTITION", "DEFAULT");
            } else if (words.accept("CHANGE", "MODIFY", "CONVERT", "FIRST", "AFTER")) {
                keepsColumns = false;
            } else {
                words.take();
            }
        }
        return Kind.DDL;
    }
}
