package io.syncdiff.live.stream;

import com.github.shyiko.mysql.binlog.network.AuthenticationException;
import com.github.shyiko.mysql.binlog.network.ServerException;
import com.google.common.base.Suppliers;
import io.syncdiff.core.connect.Login;
import io.syncdiff.core.connect.Pool;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffException.Code;
import io.syncdiff.model.Printable;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.replication.BinaryLog;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** A server whose log can be followed. Internal: live verification uses it, programs do not. Thread-safe. */
public final class LogServer {
    private static final int BAD_POSITION = 1236;
    private static final int MISSING_PRIVILEGE = 1227;
    private static final int ACCESS_DENIED = 1045;

    private final Instance instance;
    private final Pool pool;
    private final BinaryLog log;
    private final Supplier<Map<Integer, String>> charsets;

    /**
     * Checks the server's settings.
     *
     * @throws DiffException that names the setting to change or the privilege to grant
     */
    public LogServer(Instance instance) {
        this.instance = instance;
        if (!(instance.endpoint().dataSource() instanceof Pool own)) {
            throw new DiffException(
                    Code.CONFIG,
                    "Cannot read the binary log of " + instance
                            + " through a DataSource. Give its address and account.");
        }
        pool = own;
        log = new BinaryLog(instance);
        log.requireComplete();
        charsets = Suppliers.memoize(log::charsets);
    }

    public Instance instance() {
        return instance;
    }

    /** A place after every change that any statement has seen so far. */
    public FileOffset end() {
        BinaryLog.End end = log.end();
        return new FileOffset(end.file(), end.offset());
    }

    /** Throws unless changes to these schemas are logged. */
    public void requireLogs(Collection<String> schemas) {
        log.requireLogs(schemas);
    }

    /**
     * A lenient stream that stays on this one server.
     *
     * @param start where another such stream left off; null for the present
     */
    public ChangeStream follow(@Nullable Bookmark start, List<StreamRule> rules, Duration reconnectFor) {
        StreamSettings settings = new StreamSettings();
        settings.rules = rules;
        settings.lenient = true;
        settings.pinned = true;
        settings.reconnectFor = reconnectFor;
        if (start != null) {
            settings.start = start.file();
            settings.startGtids = start.gtids() == null ? null : inOwnSpelling(start.gtids());
        }
        return new ChangeStream(this, settings, () -> {});
    }

    /**
     * When a log file was created, which tells it from one that took its name after the log was reset.
     *
     * @throws DiffException with the code {@code CONFIG} if the file is gone
     */
    public long created(String file) {
        FileOffset start = new FileOffset(file, FileOffset.FIRST);
        try (LogReader reader = new LogReader(this, start)) {
            return reader.fileCreated();
        } catch (IOException e) {
            throw failure(e, start);
        }
    }

    BinaryLog log() {
        return log;
    }

    String name() {
        return instance.name();
    }

    Login login() {
        return pool.accepted();
    }

    boolean isMariaDb() {
        return instance.product() == Product.MARIADB;
    }

    boolean foldsNames() {
        return instance.facts().foldsNames();
    }

    String charset(int collation) {
        return charsets.get().getOrDefault(collation, "binary");
    }

    Optional<Position> gtids() {
        return log.gtids().map(this::parseGtids);
    }

    Position parseGtids(String text) {
        return isMariaDb() ? MariaGtids.parse(text) : MySqlGtids.parse(text);
    }

    /** The empty set of GTIDs is parsed as MySQL's. */
    Position inOwnSpelling(Position position) {
        return position instanceof MySqlGtids set && set.isEmpty() ? parseGtids("") : position;
    }

    /** Checks the settings anew, and tells whether the address still leads to the same server. */
    boolean isStillTheSame() {
        Instance now = instance.connections().open(instance.endpoint());
        new BinaryLog(now).requireComplete();
        return now.facts().identity().equals(instance.facts().identity());
    }

    void requireOpen() {
        instance.connections().pause(Duration.ZERO);
    }

    /** The error for a failure of a log connection; its code is {@code UNREACHABLE} if trying again may help. */
    DiffException failure(IOException e, Position safe) {
        String said = Printable.of(Objects.toString(e.getMessage(), e.getClass().getSimpleName()));
        if (e instanceof AuthenticationException || e instanceof SSLHandshakeException) {
            return new DiffException(
                    Code.ACCESS_DENIED,
                    "Cannot log in to the binary log of " + instance + ": " + said
                            + ". Check the TLS settings, and use an "
                            + "account with mysql_native_password or caching_sha2_password.",
                    e);
        }
        int error = e instanceof ServerException refusal ? refusal.getErrorCode() : 0;
        if (error == MISSING_PRIVILEGE || error == ACCESS_DENIED) {
            return log.lacks("REPLICATION SLAVE", e);
        }
        if (error == BAD_POSITION) {
            return new DiffException(
                    Code.CONFIG,
                    instance + " cannot send its binary log from " + safe + ": " + said
                            + ". If that part has been purged,"
                            + " start later, and keep logs longer with binlog_expire_logs_seconds.",
                    e);
        }
        return new DiffException(
                Code.UNREACHABLE,
                "Lost the binary log of " + instance + ": " + said + ". The last safe position is " + safe + ".",
                e);
    }
}
