package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.model.Counts;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.RowDifference;
import io.syncdiff.testkit.FaultProxy;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardsTest {
    private static final int SHARDS = 256;

    @Test
    void manyShardsStayUnderTheCapAndEachDifferenceNamesItsShard(@TempDir Path folder) {
        try (Sides sides = Sides.create();
                FaultProxy proxy = sides.source().server().newProxy()) {
            sides.target()
                    .execute(
                            "CREATE TABLE t (id INT PRIMARY KEY, v INT)",
                            "INSERT INTO t SELECT n, n FROM " + Numbers.upTo(25_600));
            sides.source()
                    .execute(IntStream.range(0, SHARDS)
                            .mapToObj(i ->
                                    "CREATE TABLE t_%d (id INT PRIMARY KEY, v INT) SELECT * FROM %s.t WHERE id %% %d = %1$d"
                                            .formatted(i, sides.target().name(), SHARDS))
                            .toArray(String[]::new));
            sides.target()
                    .execute(
                            "DELETE FROM t WHERE id = 5; UPDATE t SET v = 0 WHERE id = 25599; INSERT INTO t VALUES (30000, 0)");
            Map<Object, String> origins = new ConcurrentHashMap<>();
            try (Diff diff = Diff.builder()
                    .source(sides.source().endpoint().in("").via(proxy).jdbcUrl())
                    .target(sides.target().endpoint().in("").jdbcUrl())
                    .route(Route.tables(
                            sides.source().name(), "t_*", sides.target().name(), "t"))
                    .tables(sides.target().name() + ".t")
                    .maxConnections(3)
                    .outputFolder(folder)
                    .listener(new DiffListener() {
                        @Override
                        public void difference(RowDifference difference) {
                            origins.put(
                                    difference.key().get("id"),
                                    difference.row().origin().table().table());
                        }
                    })
                    .build()) {
                DiffResult result = diff.run();

                assertThat(result.counts()).isEqualTo(new Counts(25_600, 25_600, 1, 1, 1, 0, 0));
                assertThat(origins).isEqualTo(Map.of(5L, "t_5", 25_599L, "t_255", 30_000L, "t"));
                assertThat(proxy.peakConnections()).isLessThanOrEqualTo(3);
                assertThat(proxy.statements()).hasSizeLessThan(SHARDS / 2);
                sides.applyFixFiles(result);
                assertThat(diff.equal()).isTrue();
            }
        }
    }
}
