package io.syncdiff.core.connect;

import java.util.List;

/** Readies Connector/J, which takes a new JVM a tenth of a second. Whoever comes second waits for the first. */
public final class DriverClasses {
    private static final List<String> SLOW = List.of(
            "com.mysql.cj.util.Util",
            "com.mysql.cj.conf.PropertyDefinitions",
            "com.mysql.cj.CharsetMapping",
            "com.mysql.cj.protocol.a.NativeProtocol",
            "com.mysql.cj.jdbc.ConnectionImpl",
            "com.mysql.cj.exceptions.MysqlErrorNumbers");

    static {
        for (String name : SLOW) {
            try {
                Class.forName(name);
            } catch (ClassNotFoundException e) {
                // Another version of the driver loads what it has when it connects.
            }
        }
    }

    private DriverClasses() {}

    /** Returns when the classes are initialised. Two threads that began on different ones could wait for each other. */
    public static void await() {}
}
