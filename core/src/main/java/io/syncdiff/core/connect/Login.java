package io.syncdiff.core.connect;

import static io.syncdiff.core.config.ConfigException.require;

import io.syncdiff.core.Tls;
import java.io.IOException;
import java.io.Serializable;
import java.net.Socket;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * An address and all that it takes to log in there. Databases with equal logins share a pool.
 *
 * @param host a name or an address; IPv6 without brackets
 * @param driverProperties what else a URL said to Connector/J
 */
public record Login(String host, int port, String user, String password, Tls tls, Map<String, String> driverProperties)
        implements Serializable {

    public Login {
        host = host.replaceFirst("^\\[(.*)]$", "$1");
        // The text is not repeated: a URL in the wrong place would bring its password along.
        require(
                host.matches("[\\p{L}\\p{N}_.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*(%\\w+)?"),
                "The host must be one name or address, such as db1.example.com, without a port or a scheme.");
        require(port > 0 && port <= 0xFFFF, "The port must be from 1 to 65535.");
        driverProperties = Map.copyOf(driverProperties);
    }

    /** The same address with other credentials. */
    public Login as(String otherUser, String otherPassword) {
        return new Login(host, port, otherUser, otherPassword, tls, driverProperties);
    }

    /** {@code host:port}. */
    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Whether the host is this machine. */
    boolean isLoopback() {
        return host.matches("(?i)localhost|127(\\.\\d+){3}|::1");
    }

    /** TLS over a socket that is connected to this address, as the settings say. The handshake is still to come. */
    public SSLSocket secure(Socket plain) throws IOException {
        return SslContexts.secure(tls, plain, host, port);
    }

    /** Throws if a certificate or key cannot be read. */
    public void checkPem() {
        if (hasPem()) {
            SslContexts.of(tls);
        }
    }

    boolean hasPem() {
        return !tls.ca().isEmpty() || !tls.certificate().isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Login other
                && host.equals(other.host)
                && port == other.port
                && user.equals(other.user)
                && password.equals(other.password)
                && Objects.equals(tls, other.tls)
                && driverProperties.equals(other.driverProperties);
    }

    @Override
    public int hashCode() {
        return Objects.hash(host, port, user);
    }

    @Override
    public String toString() {
        return user.isEmpty() ? address() : user + "@" + address();
    }
}
