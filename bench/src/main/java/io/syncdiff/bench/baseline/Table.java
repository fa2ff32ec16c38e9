package io.syncdiff.bench.baseline;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The statements that are sent for one table on one server. */
record Table(Database database, String name, Definition definition) {
    private static final long CHUNK_ROWS = 50_000;
    private static final long MOST_CHUNKS = 10_000;

    record Checksum(long rows, long value) {
        Checksum plus(Checksum other) {
            return new Checksum(rows + other.rows, value ^ other.value);
        }
    }

    List<Range> splitAtRandom() throws SQLException {
        long rows = Long.parseLong(database.query("SELECT COUNT(1) cnt FROM `" + name + "` WHERE TRUE", List.of())
                .get(0)
                .get(0));
        long chunkRows = Math.max(CHUNK_ROWS, rows / MOST_CHUNKS);
        Range rest = new Range(definition.key(), List.of(), List.of());
        List<Range> chunks = new ArrayList<>();
        if (rows > chunkRows && !definition.key().isEmpty()) {
            String sample = ("SELECT %1$s FROM (SELECT %1$s, rand() rand_value FROM `%2$s` WHERE TRUE"
                            + " ORDER BY rand_value LIMIT %3$d) rand_tmp ORDER BY %1$s")
                    .formatted(order(), name, (rows - 1) / chunkRows);
            for (List<String> bound : database.query(sample, List.of())) {
                chunks.add(rest.upTo(bound));
                rest = rest.after(bound);
            }
        }
        chunks.add(rest);
        return chunks;
    }

    Checksum checksum(Range range) throws SQLException {
        List<String> row = database.query(select(definition.checksum(), range), range.parameters())
                .get(0);
        return new Checksum(Long.parseLong(row.get(0)), Long.parseUnsignedLong(row.get(1)));
    }

    List<String> keyAt(Range range, long offset) throws SQLException {
        String sql = select(order(), range) + " ORDER BY " + order() + " LIMIT 1 OFFSET " + offset;
        return database.query(sql, range.parameters()).get(0);
    }

    Database.Cursor rows(Range range) throws SQLException {
        return database.open(select(definition.selectList(), range) + " ORDER BY " + order(), range.parameters());
    }

    /** Upstream asks for this to print an average speed. */
    void readSize() throws SQLException {
        database.query(
                "SELECT SUM(data_length) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?",
                List.of(name));
    }

    private String select(String what, Range range) {
        return "SELECT " + what + " FROM `" + name + "` WHERE " + range.condition();
    }

    private String order() {
        return String.join(", ", definition.order());
    }
}
