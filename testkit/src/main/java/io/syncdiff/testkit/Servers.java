package io.syncdiff.testkit;

import static io.syncdiff.testkit.Flavor.MARIA;
import static io.syncdiff.testkit.Flavor.MYSQL57;
import static io.syncdiff.testkit.Flavor.MYSQL8;
import static io.syncdiff.testkit.Flavor.MYSQL9;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The servers of a test run, started on first use and shared by the whole JVM.
 *
 * <p>{@code -Dsyncdiff.servers=mysql8,mysql57,mysql9,maria} (or {@code SYNCDIFF_SERVERS}) chooses them, and the first is
 * the default. They are sought in the folders under {@code SYNCDIFF_SERVERS_DIR}, then on {@code PATH}; a missing one
 * fails the run. With none chosen there is one: the installed server, or else an embedded MariaDB.
 */
public final class Servers {
    private static final List<List<Flavor>> MIGRATIONS =
            List.of(List.of(MYSQL57, MYSQL9), List.of(MYSQL8, MARIA), List.of(MARIA, MYSQL8), List.of(MYSQL57, MYSQL8));

    private static final Supplier<List<Installation>> CHOSEN = Suppliers.memoize(Installations::chosen);
    private static final Map<Instance, Server> RUNNING = new ConcurrentHashMap<>();

    private record Instance(Installation installation, int number, ServerOptions options) {}

    private Servers() {}

    /** The chosen installations, the default first. Starts nothing. */
    public static List<Installation> installations() {
        return CHOSEN.get();
    }

    /** The installation with a name that {@code -Dsyncdiff.servers} takes, whether or not it is chosen. */
    public static Installation installation(String name) {
        return Installations.named(name);
    }

    /** The server for tests that need just one. */
    public static Server defaultServer() {
        return shared(installations().get(0));
    }

    /** A second instance of the default server, for tests that need one schema name on both sides. */
    public static Server secondServer() {
        return shared(installations().get(0), 2, ServerOptions.forTests());
    }

    /** The first instance of an installation. */
    public static Server shared(Installation installation) {
        return shared(installation, 1, ServerOptions.forTests());
    }

    /** The server shared by all who ask for this installation, instance number and options. */
    public static Server shared(Installation installation, int number, ServerOptions options) {
        return RUNNING.computeIfAbsent(
                new Instance(installation, number, options),
                key -> installation.start(options).share());
    }

    /** Starts a default server of the caller's own, with extra {@code mysqld} options. The caller closes it. */
    public static Server dedicated(String... options) {
        return installations().get(0).start(options);
    }

    /** Each chosen server. */
    public static Stream<Server> each() {
        return installations().stream().map(Servers::shared);
    }

    /** Each chosen server with itself, then the common migrations between the chosen ones. */
    public static Stream<ServerPair> pairs() {
        Stream<ServerPair> across = MIGRATIONS.stream()
                .flatMap(migration -> chosen(migration.get(0))
                        .flatMap(source -> chosen(migration.get(1))
                                .map(target -> new ServerPair(shared(source), shared(target)))));
        return Stream.concat(each().map(ServerPair::of), across);
    }

    private static Stream<Installation> chosen(Flavor flavor) {
        return installations().stream().filter(installation -> installation.flavor() == flavor);
    }
}
