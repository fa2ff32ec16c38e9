package io.syncdiff.testkit;

import com.google.common.collect.Iterables;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs SQL as the administrator. Each call has a fresh session in UTC; a failure is unchecked. */
public interface SqlRunner {
    /** Where, and as whom, the SQL runs. */
    Endpoint endpoint();

    /** Short for {@code endpoint().jdbcUrl()}. */
    default String jdbcUrl() {
        return endpoint().jdbcUrl();
    }

    /** A connection in UTC that takes several statements at once. The caller closes it. */
    default Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl()
                + "&allowMultiQueries=true&tinyInt1isBit=false&yearIsDateType=false&jdbcCompliantTruncation=false"
                // A stuck server must fail the test, and no interrupt ends a socket's read.
                + "&socketTimeout=180000&maxAllowedPacket=1073741824"
                + "&sessionVariables=time_zone='%2B00:00',lock_wait_timeout=60");
    }

    /** Runs scripts, each of one or more statements, in one session. */
    default void execute(String... scripts) {
        Unchecked.run(() -> {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                for (String script : scripts) {
                    // The driver reads every result before it returns, so a late statement's error is thrown here.
                    if (!script.isBlank()) statement.execute(script.strip());
                }
            }
        });
    }

    /** The rows of a query as text, with {@code "NULL"} for NULL. */
    default List<List<String>> query(String sql) {
        return Unchecked.get(() -> {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement();
                    ResultSet results = statement.executeQuery(sql)) {
                int width = results.getMetaData().getColumnCount();
                List<List<String>> rows = new ArrayList<>();
                while (results.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= width; i++) row.add(Objects.toString(results.getString(i), "NULL"));
                    rows.add(row);
                }
                return rows;
            }
        });
    }

    /** The first column of a query. */
    default List<String> queryColumn(String sql) {
        return query(sql).stream().map(row -> row.get(0)).toList();
    }

    /** The first column of a query's only row. */
    default String queryValue(String sql) {
        return Objects.requireNonNull(Iterables.getOnlyElement(queryColumn(sql)));
    }

    /** As {@link #queryValue}, for a number. */
    default long queryLong(String sql) {
        return Long.parseLong(queryValue(sql));
    }
}
