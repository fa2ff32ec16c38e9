package io.syncdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.EncoderBase;
import ch.qos.logback.core.util.CachingDateFormatter;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Printable;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import org.slf4j.LoggerFactory;
import org.slf4j.event.KeyValuePair;

/** While one is open, syncdiff's own messages are appended to {@code sync_diff.log} in sync-diff-inspector's form. */
final class LogFile implements AutoCloseable {
    static final String NAME = "sync_diff.log";

    private final Logger logger = (Logger) LoggerFactory.getLogger("io.syncdiff");
    private final OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();

    LogFile(Path folder, Threshold threshold) {
        this(open(folder), threshold);
    }

    /** The same lines to a writer, which stays open. */
    LogFile(PrintWriter out, Threshold threshold) {
        this(
                new ByteArrayOutputStream() {
                    @Override
                    public synchronized void flush() {
                        out.print(toString(UTF_8));
                        out.flush();
                        reset();
                    }
                },
                threshold);
    }

    private LogFile(OutputStream out, Threshold threshold) {
        appender.setContext(logger.getLoggerContext());
        appender.setEncoder(new Lines());
        appender.setOutputStream(out);
        appender.start();
        logger.addAppender(appender);
        logger.setLevel(Level.toLevel(threshold.name(), Level.OFF));
    }

    private static OutputStream open(Path folder) {
        try {
            // Not a channel, which an interrupted thread would close for all.
            return new FileOutputStream(
                    Files.createDirectories(folder).resolve(NAME).toFile(), true);
        } catch (IOException e) {
            throw new DiffException(
                    DiffException.Code.FILE,
                    "Cannot write in the output folder " + folder + " (" + e + "). Choose another with --output-dir.",
                    e);
        }
    }

    @Override
    public void close() {
        logger.setLevel(Level.OFF);
        logger.detachAppender(appender);
        appender.stop();
    }

    /** The values of {@code --log-level}. Nothing is logged as fatal. */
    enum Threshold {
        DEBUG,
        INFO,
        WARN,
        ERROR,
        FATAL
    }

    /** {@code [time] [LEVEL] [file:line] ["message"] [key=value]}. Exceptions are left out: they may quote rows. */
    private static final class Lines extends EncoderBase<ILoggingEvent> {
        private final CachingDateFormatter time =
                new CachingDateFormatter("uuuu/MM/dd HH:mm:ss.SSS xxx", ZoneId.systemDefault(), Locale.ROOT);

        @Override
        public byte[] encode(ILoggingEvent event) {
            StackTraceElement[] callers = event.getCallerData();
            StringBuilder line = new StringBuilder("[")
                    .append(time.format(event.getTimeStamp()))
                    .append("] [")
                    .append(event.getLevel())
                    .append("] [")
                    .append(callers.length == 0 ? "?" : callers[0].getFileName() + ":" + callers[0].getLineNumber())
                    .append("] [")
                    .append(quoted(event.getFormattedMessage()))
                    .append(']');
            if (event.getKeyValuePairs() != null) {
                for (KeyValuePair pair : event.getKeyValuePairs()) {
                    String value = String.valueOf(pair.value);
                    boolean bare = value.chars().allMatch(c -> Character.isLetterOrDigit(c) || "_.-`".indexOf(c) >= 0);
                    line.append(" [").append(pair.key).append('=');
                    line.append(bare ? value : quoted(value)).append(']');
                }
            }
            return line.append('\n').toString().getBytes(UTF_8);
        }

        private static String quoted(String text) {
            return '"' + Printable.of(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
        }

        @Override
        public byte[] headerBytes() {
            return new byte[0];
        }

        @Override
        public byte[] footerBytes() {
            return new byte[0];
        }
    }
}
