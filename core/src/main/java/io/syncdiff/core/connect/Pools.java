package io.syncdiff.core.connect;

import io.syncdiff.core.Database;
import io.syncdiff.mysql.Endpoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;

/** The pools for some databases, within each server's connection cap. Nothing connects until it is used. */
public final class Pools implements AutoCloseable {
    private final Map<Login, Pool> pools = new HashMap<>();
    private final Map<Database, Endpoint> endpoints = new HashMap<>();

    /** Makes one pool for each login. A server with no cap gets one connection more than {@code threads}. */
    public Pools(List<Database> databases, int threads) {
        Budget.split(databases, threads).forEach((database, size) -> {
            Login login = database.login();
            DataSource dataSource = login == null
                    ? Objects.requireNonNull(database.dataSource())
                    : pools.computeIfAbsent(login, key -> new Pool(key, size));
            endpoints.put(
                    database,
                    new Endpoint(
                            database.name(),
                            dataSource,
                            size,
                            database.session(),
                            database.snapshot(),
                            database.indexHints(),
                            database.sqlMode(),
                            login == null ? null : login.address()));
        });
    }

    /** The way to one of the very objects that this was made with. */
    public Endpoint endpoint(Database database) {
        return Objects.requireNonNull(endpoints.get(database), "not one of this object's databases");
    }

    /** Closes the pools that were made here. A caller's data source stays open. */
    @Override
    public void close() {
        pools.values().forEach(Pool::close);
    }
}
