package io.syncdiff.bench.baseline;

import io.syncdiff.bench.data.Differences;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One comparison of two schemas in the manner of sync-diff-inspector. */
public final class Baseline {
    private static final int CHECK_THREADS = 4;
    private static final int SPLIT_THREADS = 3;

    private final ExecutorService splitters = Executors.newFixedThreadPool(SPLIT_THREADS);
    private final ExecutorService checkers = Executors.newFixedThreadPool(CHECK_THREADS);
    private final ExecutorService helpers = Executors.newCachedThreadPool();
    private final Path fixFolder;

    private Baseline(Path fixFolder) {
        this.fixFolder = fixFolder;
    }

    /**
     * Compares the default schemas of two JDBC URLs. The sources of a target table {@code t} are the tables {@code t}
     * and {@code t_shard*}.
     */
    public static Differences compare(String sourceUrl, String targetUrl, Path fixFolder) throws Exception {
        Baseline baseline = new Baseline(fixFolder);
        try (Database source = new Database(sourceUrl);
                Database target = new Database(targetUrl)) {
            return baseline.check(baseline.pair(source, target));
        } finally {
            List.of(baseline.splitters, baseline.checkers, baseline.helpers).forEach(ExecutorService::shutdownNow);
        }
    }

    private List<ChunkCheck> pair(Database source, Database target) throws SQLException {
        List<String> sourceNames = source.tables();
        List<ChunkCheck> pairs = new ArrayList<>();
        for (String name : target.tables()) {
            Table table = new Table(target, name, target.describe(name));
            String shardPrefix = name + "_shard";
            List<Table> shards = new ArrayList<>();
            for (String sourceName : sourceNames) {
                if (!sourceName.equals(name) && !sourceName.startsWith(shardPrefix)) continue;
                Definition definition = source.describe(sourceName);
                if (!definition.equals(table.definition())) throw new SQLException(name + " differs in structure");
                shards.add(new Table(source, sourceName, definition));
            }
            pairs.add(new ChunkCheck(shards, table, helpers));
        }
        return pairs;
    }

    private Differences check(List<ChunkCheck> tables) throws Exception {
        List<Future<List<Future<Differences>>>> splits = new ArrayList<>();
        for (ChunkCheck table : tables) splits.add(splitters.submit(() -> split(table)));
        Differences found = Differences.NONE;
        for (Future<List<Future<Differences>>> split : splits) {
            for (Future<Differences> chunk : split.get()) found = found.plus(chunk.get());
        }
        for (ChunkCheck table : tables) table.target().readSize();
        return found;
    }

    private List<Future<Differences>> split(ChunkCheck table) throws SQLException {
        List<Future<Differences>> chunks = new ArrayList<>();
        for (Range chunk : table.target().splitAtRandom()) {
            Path fixFile = fixFolder.resolve(table.target().name() + "-" + chunks.size() + ".sql");
            chunks.add(checkers.submit(() -> table.run(chunk, fixFile)));
        }
        return chunks;
    }
}
