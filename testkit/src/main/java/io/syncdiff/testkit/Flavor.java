package io.syncdiff.testkit;

import java.util.Locale;

/** A family of servers that accept the same SQL. */
public enum Flavor {
    MYSQL57,
    MYSQL8,
    MYSQL9,
    MARIA;

    /** The name in {@code -Dsyncdiff.servers}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Reads the output of {@code mysqld --version}. */
    static Flavor ofVersion(String version) {
        if (version.contains("MariaDB")) return MARIA;
        if (version.contains("Ver 5.")) return MYSQL57;
        return version.contains("Ver 8.") ? MYSQL8 : MYSQL9;
    }
}
