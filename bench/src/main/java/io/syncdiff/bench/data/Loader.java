package io.syncdiff.bench.data;

import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Fills one server with its side of data sets, and remembers on that server which are complete. */
public final class Loader {
    private static final long BATCH_ROWS = 100_000;

    private final Server server;

    public Loader(Server server) {
        this.server = server;
        server.execute("""
                CREATE DATABASE IF NOT EXISTS loader;
                USE loader;
                CREATE TABLE IF NOT EXISTS loaded (name VARCHAR(64) PRIMARY KEY);
                CREATE TABLE IF NOT EXISTS digit (d INT PRIMARY KEY) IGNORE
                  SELECT 0 d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4
                  UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9;
                CREATE TABLE IF NOT EXISTS number (k BIGINT PRIMARY KEY)
                  SELECT a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d k
                  FROM digit a, digit b, digit c, digit d, digit e ORDER BY k
                """);
    }

    /** Returns whether there was anything to do. */
    public boolean loadSource(Dataset data) {
        if (data.kinship() == Dataset.Kinship.REPEATED) return loadRepeated(data.sourceSchema(), data.with(Drift.NONE));
        List<String> script = new ArrayList<>();
        long first = 0;
        for (String table : data.targetTables()) {
            List<String> shards = data.shardsOf(table);
            for (int shard = 0; shard < shards.size(); shard++) {
                script.add(data.createTable(shards.get(shard)));
                String inShard = "i MOD " + shards.size() + " = " + shard;
                script.addAll(inserts(data, shards.get(shard), first, "2 * i", "FALSE", inShard));
            }
            first += data.rows();
        }
        return load(data.sourceSchema(), script);
    }

    /** Returns whether there was anything to do. */
    public boolean loadTarget(Dataset data) {
        if (data.kinship() == Dataset.Kinship.REPEATED) return loadRepeated(data.targetSchema(), data);
        List<String> script = new ArrayList<>();
        long first = 0;
        for (String table : data.targetTables()) {
            script.add(data.createTable(table));
            script.addAll(drifted(data, table, first));
            first += data.rows();
        }
        return load(data.targetSchema(), script);
    }

    private boolean loadRepeated(String name, Dataset data) {
        return load(name, schema -> {
            List<String> tables = data.targetTables();
            tables.forEach(table -> schema.execute(data.createTable(table)));
            schema.execute(drifted(data, tables.get(0), 0).toArray(String[]::new));
            Unchecked.run(() -> copyFiles(schema, tables.get(0), tables.subList(1, tables.size())));
        });
    }

    /** Importing a copy of a table's file is ten times as fast as inserting its rows. */
    private static void copyFiles(Schema schema, String original, List<String> copies)
            throws IOException, SQLException {
        Path folder = Path.of(schema.queryValue("SELECT @@datadir"), schema.name());
        copies.forEach(copy -> schema.execute("ALTER TABLE " + copy + " DISCARD TABLESPACE"));
        try (Connection connection = schema.connect();
                Statement export = connection.createStatement()) {
            export.execute("FLUSH TABLES " + original + " FOR EXPORT");
            for (String copy : copies) {
                for (String kind : List.of(".ibd", ".cfg")) {
                    Files.copy(folder.resolve(original + kind), folder.resolve(copy + kind));
                }
            }
        }
        copies.forEach(copy -> schema.execute("ALTER TABLE " + copy + " IMPORT TABLESPACE", "ANALYZE TABLE " + copy));
    }

    private static List<String> drifted(Dataset data, String table, long first) {
        Drift drift = data.drift();
        List<String> script = inserts(data, table, first, "2 * i", drift.isChanged(), "NOT " + drift.isMissing());
        if (drift.oneIn() > 0) script.addAll(inserts(data, table, first, "2 * i + 1", "FALSE", drift.hasExtra()));
        return script;
    }

    private static List<String> inserts(
            Dataset data, String table, long first, String number, String changed, String included) {
        List<String> inserts = new ArrayList<>();
        for (long done = 0; done < data.rows(); done += BATCH_ROWS) {
            // The LIMIT keeps the optimiser from merging the derived table, which would hash anew for every column.
            inserts.add("""
                    INSERT INTO %s SELECT %s FROM (
                      SELECT n, revision, SHA2(n, 256) h, CRC32(CONCAT(n, 'a')) a, CRC32(CONCAT(n * 7, 'b')) b,
                        CRC32(CONCAT(n * 11, 'c')) c, CRC32(CONCAT(n * 13, 'd')) d
                      FROM (SELECT %s n, 1 + %s revision
                        FROM (SELECT k + %d i FROM loader.number WHERE k < %d) indexes WHERE %s) numbers
                      LIMIT %d) seeds
                    """.formatted(
                            table,
                            data.shape().selectList(),
                            number,
                            changed,
                            first + done,
                            data.rows() - done,
                            included,
                            BATCH_ROWS));
        }
        if (data.rows() >= BATCH_ROWS) inserts.add("ANALYZE TABLE " + table);
        return inserts;
    }

    private boolean load(String name, List<String> script) {
        return load(name, schema -> schema.execute(script.toArray(String[]::new)));
    }

    private boolean load(String name, Consumer<Schema> filler) {
        if (server.queryColumn("SELECT name FROM loader.loaded").contains(name)) return false;
        new Schema(server, name).close();
        filler.accept(server.newSchema(name));
        server.execute("INSERT INTO loader.loaded VALUES ('" + name + "')");
        return true;
    }

    /** Marks a schema as altered, so that it is loaded anew when it is next needed. */
    public void forget(String schema) {
        server.execute("DELETE FROM loader.loaded WHERE name = '" + schema + "'");
    }
}
