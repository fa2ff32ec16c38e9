package io.syncdiff.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.bench.baseline.Baseline;
import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Differences;
import io.syncdiff.bench.data.Drift;
import io.syncdiff.bench.data.Loader;
import io.syncdiff.bench.data.Shape;
import io.syncdiff.testkit.FaultProxy;
import io.syncdiff.testkit.Servers;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BaselineTest {
    @TempDir
    Path fixes;

    static Stream<Dataset> datasets() {
        Dataset small = Dataset.of(Shape.INTEGER, 300);
        return Stream.concat(
                        Stream.of(Shape.values()).map(shape -> Dataset.of(shape, 900)),
                        Stream.of(small.inShards(4), small.inTables(3)))
                .map(data -> data.with(Drift.oneIn(25)));
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void findsWhatWasPlanted(Dataset data) throws Exception {
        compare(data);
        assertThat(data.planted().missing()).isPositive();
        assertThat(fixes).isNotEmptyDirectory();
    }

    @Test
    void samplesBoundsThenBisectsDownToAThousandRows() throws Exception {
        List<String> statements = compare(Dataset.of(Shape.COMPOSITE, 51_000).with(Drift.oneIn(30_000)));
        assertThat(statements)
                .anyMatch(sql -> sql.contains("ORDER BY rand_value LIMIT 1)"))
                .anyMatch(sql -> sql.contains("LIMIT 1 OFFSET"));
    }

    private List<String> compare(Dataset data) throws Exception {
        new Loader(Servers.defaultServer()).loadSource(data);
        new Loader(Servers.secondServer()).loadTarget(data);
        try (FaultProxy target = Servers.secondServer().newProxy()) {
            Differences found = Baseline.compare(
                    Servers.defaultServer().endpoint().in(data.sourceSchema()).jdbcUrl(),
                    target.endpoint().in(data.targetSchema()).jdbcUrl(),
                    fixes);
            assertThat(found).isEqualTo(data.planted());
            return target.statements();
        }
    }
}
