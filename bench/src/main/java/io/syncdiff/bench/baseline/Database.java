package io.syncdiff.bench.baseline;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/** One schema's connections, opened on demand and reused with no validation, as Go's {@code database/sql} does. */
final class Database implements AutoCloseable {
    private final String url;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    Database(String url) {
        this.url = url + "&useLocalSessionState=true&tinyInt1isBit=false&sessionVariables=time_zone='%2B00:00'";
    }

    /** A streamed result. Closing it gives the connection back. */
    final class Cursor implements AutoCloseable {
        private final Connection connection;
        private final PreparedStatement statement;
        final ResultSet results;

        private Cursor(String sql, List<String> parameters) throws SQLException {
            Connection reused = idle.pollFirst();
            connection = reused == null ? DriverManager.getConnection(url) : reused;
            statement = connection.prepareStatement(sql);
            statement.setFetchSize(Integer.MIN_VALUE);
            for (int i = 0; i < parameters.size(); i++) statement.setString(i + 1, parameters.get(i));
            results = statement.executeQuery();
        }

        @Override
        public void close() throws SQLException {
            statement.close();
            idle.addFirst(connection);
        }
    }

    Cursor open(String sql, List<String> parameters) throws SQLException {
        return new Cursor(sql, parameters);
    }

    List<List<String>> query(String sql, List<String> parameters) throws SQLException {
        try (Cursor cursor = open(sql, parameters)) {
            int width = cursor.results.getMetaData().getColumnCount();
            List<List<String>> rows = new ArrayList<>();
            while (cursor.results.next()) {
                List<String> row = new ArrayList<>(width);
                for (int i = 1; i <= width; i++) row.add(cursor.results.getString(i));
                rows.add(row);
            }
            return rows;
        }
    }

    List<String> tables() throws SQLException {
        return query("SHOW FULL TABLES WHERE Table_Type != 'VIEW'", List.of()).stream()
                .map(row -> row.get(0))
                .toList();
    }

    Definition describe(String table) throws SQLException {
        String create =
                query("SHOW CREATE TABLE `" + table + "`", List.of()).get(0).get(1);
        // Upstream sets up its parser from the mode, for each table anew.
        query("SHOW VARIABLES LIKE 'sql_mode'", List.of());
        return Definition.parse(create);
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : idle) connection.close();
    }
}
