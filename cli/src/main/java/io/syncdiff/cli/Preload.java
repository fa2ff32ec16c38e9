package io.syncdiff.cli;

import io.syncdiff.core.connect.DriverClasses;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;

/** Uses a second core for what the first connection will need, while the first reads the command line. */
final class Preload extends Thread {
    Preload() {
        super("syncdiff-preload");
        setDaemon(true);
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored")
    public void run() {
        DriverClasses.await();
        // The driver makes a calendar for its first result, and HikariCP a UUID for its first connection.
        Calendar.getInstance(TimeZone.getDefault(), Locale.US);
        UUID.randomUUID();
    }
}
