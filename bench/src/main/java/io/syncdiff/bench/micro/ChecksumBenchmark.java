package io.syncdiff.bench.micro;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Shape;
import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.model.Checksum;
import io.syncdiff.model.DiffResult;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** How fast one connection to each of two real servers digests equal rows. Bytes are those of the rows as text. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class ChecksumBenchmark {
    @Param({"SHA256", "MD5", "CRC32"})
    public Checksum checksum;

    @Param
    public Shape shape;

    private Diff diff;
    private long bytes;

    /** The data that must have been loaded for a shape. */
    public static Dataset dataset(Shape shape, long rows) {
        return Dataset.of(shape, shape == Shape.WIDE ? rows / 10 : rows);
    }

    @Setup
    public void connect() throws SQLException {
        String schema = dataset(shape, Long.getLong("bench.rows")).sourceSchema();
        String source = System.getProperty("bench.source");
        diff = Diff.builder()
                .source(Database.of(source).schema(schema))
                .target(System.getProperty("bench.target"))
                .checksum(checksum)
                .threads(1)
                .build();
        try (Connection connection = DriverManager.getConnection(source);
                Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery(
                        "SELECT SUM(LENGTH(CONCAT_WS('', %s))) FROM %s.t0".formatted(shape.columnNames(), schema))) {
            size.next();
            bytes = size.getLong(1);
        }
    }

    @Benchmark
    public void digest(Work work) {
        DiffResult result = diff.run();
        result.requireEqual();
        work.add(result.counts().sourceRows(), bytes);
    }

    @TearDown
    public void disconnect() {
        diff.close();
    }
}
