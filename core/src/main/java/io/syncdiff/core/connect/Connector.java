package io.syncdiff.core.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.mysql.cj.exceptions.MysqlErrorNumbers;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import com.mysql.cj.jdbc.exceptions.CommunicationsException;
import io.syncdiff.core.Tls;
import io.syncdiff.core.config.ConfigException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Opens physical connections for one login. */
final class Connector {
    private static final int SECURE_TRANSPORT_REQUIRED = 3159;
    private static final int IDLE_SOCKET_MILLIS = 3_600_000;

    /** What a URL may override. All but the first three save a statement or some work on each connection. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("connectTimeout", "10000"),
            Map.entry("allowPublicKeyRetrieval", "true"),
            Map.entry("connectionAttributes", "program_name:syncdiff"),
            Map.entry("useLocalSessionState", "true"),
            Map.entry("jdbcCompliantTruncation", "false"),
            Map.entry("netTimeoutForStreamingResults", "0"),
            Map.entry("maintainTimeStats", "false"),
            Map.entry("openTelemetry", "DISABLED"),
            Map.entry("useReadAheadInput", "false"),
            Map.entry("useUnbufferedInput", "false"));

    /** What it may not: these would run or send more than was asked, or alter statements, sessions or results. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            Map.entry("allowMultiQueries", "false"),
            Map.entry("rewriteBatchedStatements", "false"),
            Map.entry("allowLoadLocalInfile", "false"),
            Map.entry("allowUrlInLocalInfile", "false"),
            Map.entry("autoReconnect", "false"),
            Map.entry("autoReconnectForPools", "false"),
            Map.entry("maxRows", "-1"),
            Map.entry("enableEscapeProcessing", "false"),
            Map.entry("processEscapeCodesForPrepStmts", "false"),
            Map.entry("characterEncoding", "UTF-8"),
            Map.entry("characterSetResults", "UTF-8"),
            Map.entry("connectionCollation", "utf8mb4_general_ci"));

    private static final List<String> DROPPED =
            List.of("allowLoadLocalInfileInPath", "useConfigs", "propertiesTransform", "createDatabaseIfNotExist");

    private final Login login;
    private volatile List<Properties> attempts;

    Connector(Login login) {
        this.login = login;
        List<Properties> all = new ArrayList<>();
        Stream.concat(Stream.of(login.password()), decoded(login.password()).stream())
                .forEach(password -> tlsModes().forEach(mode -> all.add(properties(password, mode))));
        attempts = all;
    }

    /** Tries each way to log in until one is accepted, and from then on only that. */
    Connection connect() throws SQLException {
        DriverClasses.await();
        SQLException refusal = null;
        for (Properties attempt : attempts) {
            try {
                Connection connection = open(attempt);
                // Until here the socket had the short timeout, for a server that accepts and never answers.
                connection.setNetworkTimeout(Runnable::run, IDLE_SOCKET_MILLIS);
                return connection;
            } catch (SQLException e) {
                int code = e.getErrorCode();
                if (code == MysqlErrorNumbers.ER_ACCESS_DENIED_ERROR || code == SECURE_TRANSPORT_REQUIRED) {
                    refusal = e;
                } else if (refusal == null) {
                    if (!mayNeedTls(attempt, e)) {
                        throw e;
                    }
                    refusal = e;
                }
            }
        }
        throw refusal == null ? new SQLException("no way to log in") : refusal;
    }

    /** The driver itself, with no error number, refuses a clear-text plugin or a key exchange that lacks TLS. */
    private static boolean mayNeedTls(Properties attempt, SQLException e) {
        return Tls.Mode.DISABLED.name().equals(attempt.getProperty("sslMode"))
                && e.getErrorCode() == 0
                && !(e instanceof CommunicationsException);
    }

    /** The login with the password and the TLS mode that the server accepted, for a connection without the driver. */
    Login accepted() {
        Properties used = attempts.get(0);
        ConfigException.require(
                used.stringPropertyNames().stream().noneMatch(name -> name.endsWith("KeyStoreUrl")),
                "The binary log of " + login + " cannot be read with a key store. Use ssl-ca, ssl-cert and ssl-key.");
        Tls.Mode mode = Tls.Mode.valueOf(used.getProperty("sslMode", Tls.Mode.PREFERRED.name()));
        return new Login(
                login.host(),
                login.port(),
                login.user(),
                used.getProperty("password", ""),
                login.tls().mode(mode),
                login.driverProperties());
    }

    private Connection open(Properties attempt) throws SQLException {
        try {
            Connection connection = new NonRegisteringDriver().connect("jdbc:mysql://" + login.address(), attempt);
            attempts = List.of(attempt);
            return connection;
        } catch (SQLException e) {
            boolean tlsOptional = !attempt.containsKey("sslMode");
            if (!tlsOptional || Throwables.getCausalChain(e).stream().noneMatch(SSLException.class::isInstance)) {
                throw e;
            }
            // Builds of MySQL 5.7 with yaSSL offer TLS, but only in versions that Java refuses.
            return open(properties(attempt.getProperty("password"), Tls.Mode.DISABLED));
        }
    }

    /** Within one machine TLS protects nothing and costs a third of a second, so there it is the second choice. */
    private List<Tls.Mode> tlsModes() {
        Tls.Mode mode = login.tls().mode();
        return mode == Tls.Mode.PREFERRED && login.isLoopback()
                ? List.of(Tls.Mode.DISABLED, Tls.Mode.REQUIRED)
                : List.of(mode);
    }

    private Properties properties(String password, Tls.Mode mode) {
        Properties properties = new Properties();
        properties.putAll(DEFAULTS);
        properties.putAll(login.driverProperties());
        properties.putAll(FIXED);
        DROPPED.forEach(properties::remove);
        properties.setProperty("socketTimeout", properties.getProperty("connectTimeout"));
        properties.setProperty("user", login.user());
        properties.setProperty("password", password);
        if (mode != Tls.Mode.PREFERRED) {
            properties.setProperty("sslMode", mode.name());
        }
        if (login.hasPem()) {
            PemSocketFactory.install(properties, login.tls());
        }
        return properties;
    }

    /** sync-diff-inspector's users may keep a password in Base64. */
    private static Optional<String> decoded(String password) {
        if (password.length() % 4 != 0 || !password.matches("[A-Za-z0-9+/]+={0,2}")) {
            return Optional.empty();
        }
        String text = new String(Base64.getDecoder().decode(password), UTF_8);
        return text.chars().anyMatch(c -> c == 0xFFFD || Character.isISOControl(c))
                ? Optional.empty()
                : Optional.of(text);
    }
}
