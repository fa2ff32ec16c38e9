package io.syncdiff.live.stream;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The events that one connection brings: checked, unpacked, and with their place in the server's files. */
final class LogReader implements Closeable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int CHECKSUM_SIZE = 4;
    private static final long OFFSET_MASK = 0xFFFF_FFFFL;

    private final LogConnection connection;
    private final Packets packets;
    private final CRC32 crc = new CRC32();
    private boolean checksums;
    private @Nullable Payload payload;
    private String file = "";
    private long offset;
    private long fileCreated;

    /** Returns once the server has accepted the start and named the file that it lies in. */
    LogReader(LogServer server, Position start) throws IOException {
        connection = new LogConnection(server.login(), server.isMariaDb());
        try {
            packets = new Packets(connection.dump(start), PATIENCE);
            RawEvent first;
            do {
                server.requireOpen();
                first = poll();
            } while (first == null || first.type() != RawEvent.FORMAT_DESCRIPTION);
            fileCreated = first.seconds();
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** The end of the last event. */
    FileOffset place() {
        return new FileOffset(file, offset);
    }

    /** When the server created the first file that was read, in seconds. */
    long fileCreated() {
        return fileCreated;
    }

    /** The next event, or null if none came in a tenth of a second. */
    @Nullable
    RawEvent poll() throws IOException {
        if (payload != null) {
            if (payload.hasNext()) {
                return payload.next();
            }
            payload.close();
            payload = null;
        }
        byte[] message = packets.poll();
        if (message == null) {
            return null;
        }
        if (Packets.requireNoError(message)[0] != 0) {
            throw new EOFException("the server ended the stream");
        }
        RawEvent event = checked(message);
        if (event.type() == RawEvent.ROTATE) {
            offset = event.body().number(8);
            file = event.body().utf8(event.body().remaining());
        } else if (event.type() == RawEvent.HEARTBEAT || event.type() == RawEvent.MARIA_GTID_LIST) {
            // These also stand for transactions that the server passed over because the start included them.
            offset = Math.max(offset, event.end());
        } else if (event.end() != 0) {
            // A huge transaction takes a file past what the header's four bytes hold.
            offset += (event.end() - offset) & OFFSET_MASK;
        }
        if (event.type() == RawEvent.TRANSACTION_PAYLOAD) {
            payload = new Payload(event.body());
            return poll();
        }
        return event;
    }

    private RawEvent checked(byte[] message) {
        RawEvent event = RawEvent.of(message, 1, message.length);
        int end = message.length - CHECKSUM_SIZE;
        if (event.type() == RawEvent.FORMAT_DESCRIPTION) {
            // Each file says whether its events have checksums. The server alters this event on the way.
            checksums = message[end - 1] == 1;
            return new RawEvent(event.seconds(), event.type(), event.server(), 0, event.flags(), event.body());
        }
        crc.reset();
        crc.update(message, 1, end - 1);
        boolean matches = crc.getValue() == Bytes.littleEndian(message, end, CHECKSUM_SIZE);
        // The server makes up a rotation before it has sent the file's description, so that one must speak for itself.
        if (event.type() == RawEvent.ROTATE ? !matches : !checksums) {
            return event;
        }
        if (!matches && event.type() != RawEvent.HEARTBEAT) {
            throw new UnreadableLog("an event fails its checksum. Check that the start lies between two transactions");
        }
        return RawEvent.of(message, 1, end);
    }

    /** Makes a blocked {@link #poll} fail. Any thread may call this. */
    void abort() {
        connection.close();
    }

    @Override
    public void close() throws IOException {
        abort();
        if (payload != null) {
            payload.close();
        }
    }
}
