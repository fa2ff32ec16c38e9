package io.syncdiff.testkit;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the servers that this machine has. */
final class Installations {
    private static final String DEFAULT_FOLDER = "/opt/syncdiff-servers";

    private Installations() {}

    /** The installations that the run's settings name; with none named, the one default. */
    static List<Installation> chosen() {
        List<String> names = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(setting("syncdiff.servers", "SYNCDIFF_SERVERS", ""));
        if (names.isEmpty()) return List.of(installed().findFirst().orElseGet(EmbeddedMariaDb::unpack));
        return names.stream().distinct().map(Installations::named).toList();
    }

    static Installation named(String name) {
        if (name.equals("embedded")) return EmbeddedMariaDb.unpack();
        List<String> known = Stream.of(Flavor.values()).map(Flavor::id).toList();
        if (!known.contains(name)) {
            throw new IllegalArgumentException("Unknown server '" + name + "'. Use embedded or one of " + known + ".");
        }
        File folder = new File(setting("syncdiff.servers.dir", "SYNCDIFF_SERVERS_DIR", DEFAULT_FOLDER));
        Stream<Installation> inFolder = Arrays.stream(Objects.requireNonNullElse(folder.listFiles(), new File[0]))
                .sorted()
                .flatMap(home -> Installation.at(home.toPath().toAbsolutePath()).stream());
        return Stream.concat(inFolder, installed())
                .filter(installation -> installation.flavor().id().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "The server %s is expected, but is neither on PATH nor in a folder under %s."
                                        .formatted(name, folder)
                                + " Install it as .ci/run does, or set SYNCDIFF_SERVERS_DIR."));
    }

    private static Stream<Installation> installed() {
        // Debian keeps servers in /usr/sbin, which is not on an ordinary user's PATH.
        return Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
                .flatMap(folder -> Stream.of("mariadbd", "mysqld").map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .map(server ->
                        Unchecked.get(() -> server.toRealPath().resolve("../..").normalize()))
                .distinct()
                .flatMap(home -> Installation.at(home).stream());
    }

    private static String setting(String property, String variable, String otherwise) {
        return System.getProperty(
                property, Optional.ofNullable(System.getenv(variable)).orElse(otherwise));
    }
}
