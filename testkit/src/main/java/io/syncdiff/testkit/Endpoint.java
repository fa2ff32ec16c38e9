package io.syncdiff.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.jdbc.MysqlDataSource;
import java.net.URLEncoder;
import javax.sql.DataSource;

/**
 * A loopback port and an account to log in with.
 *
 * @param schema the default schema, or empty
 */
public record Endpoint(int port, String user, String password, String schema) {
    /** The only address that servers and proxies listen on. */
    public static final String HOST = "127.0.0.1";

    /** The same port and account with another default schema. */
    public Endpoint in(String otherSchema) {
        return new Endpoint(port, user, password, otherSchema);
    }

    /** The same account by way of a proxy. */
    public Endpoint via(FaultProxy proxy) {
        return new Endpoint(proxy.port(), user, password, schema);
    }

    /** A JDBC URL with the credentials and without TLS. More properties may follow after {@code &}. */
    public String jdbcUrl() {
        return "jdbc:mysql://%s:%d/%s?user=%s&password=%s&sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(HOST, port, encode(schema), encode(user), encode(password));
    }

    /** A URL as the command line takes it: {@code mysql://user:password@host:port/schema}. */
    public String url() {
        return "mysql://%s:%s@%s:%d/%s".formatted(encode(user), encode(password), HOST, port, encode(schema));
    }

    /** The {@code host}, {@code port}, {@code user} and {@code password} lines of a data source in a TOML file. */
    public String toml() {
        return "host = '%s'\nport = %d\nuser = '%s'\npassword = '%s'\n".formatted(HOST, port, user, password);
    }

    /** A data source with the driver's defaults and no pool. */
    public DataSource dataSource() {
        MysqlDataSource dataSource = new MysqlDataSource();
        dataSource.setUrl(jdbcUrl());
        return dataSource;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
