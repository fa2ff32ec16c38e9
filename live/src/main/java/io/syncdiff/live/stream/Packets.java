package io.syncdiff.live.stream;

import com.github.shyiko.mysql.binlog.network.ServerException;
import com.github.shyiko.mysql.binlog.network.protocol.ErrorPacket;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the protocol's messages from a socket with a short timeout, and keeps a half-read one for the next call. */
final class Packets {
    /** A message is cut into packets of this size, and ends with a shorter one. */
    private static final int FULL = 0xFFFFFF;

    private final InputStream in;
    private final Duration patience;
    private final byte[] header = new byte[4];
    private int headerFilled;
    private byte[] message = {};
    private int filled;
    private long silentNanos;

    /** Takes the connection for lost once it has been silent for the given time. */
    Packets(InputStream in, Duration patience) {
        this.in = new BufferedInputStream(in, 1 << 17);
        this.patience = patience;
    }

    /** The next message, or null if the socket's timeout came first. */
    byte @Nullable [] poll() throws IOException {
        long start = System.nanoTime();
        try {
            do {
                if (headerFilled < header.length) {
                    while (headerFilled < header.length) {
                        headerFilled += read(header, headerFilled);
                    }
                    message = Arrays.copyOf(message, Math.addExact(filled, packetSize()));
                }
                while (filled < message.length) {
                    filled += read(message, filled);
                }
                headerFilled = 0;
            } while (packetSize() == FULL);
        } catch (SocketTimeoutException e) {
            silentNanos += System.nanoTime() - start;
            if (silentNanos > patience.toNanos()) {
                throw new SocketTimeoutException("it has been silent for " + patience.toSeconds() + " s");
            }
            return null;
        }
        byte[] whole = message;
        message = new byte[0];
        filled = 0;
        return whole;
    }

    /** Returns the message unless it is the server's report of an error. */
    static byte[] requireNoError(byte[] message) throws IOException {
        if (message[0] == (byte) 0xFF) {
            ErrorPacket error = new ErrorPacket(Arrays.copyOfRange(message, 1, message.length));
            throw new ServerException(error.getErrorMessage(), error.getErrorCode(), error.getSqlState());
        }
        return message;
    }

    private int packetSize() {
        return (int) Bytes.littleEndian(header, 0, 3);
    }

    private int read(byte[] into, int from) throws IOException {
        int count = in.read(into, from, into.length - from);
        if (count < 0) {
            throw new EOFException("the server closed the connection");
        }
        silentNanos = 0;
        return count;
    }
}
