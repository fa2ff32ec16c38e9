package io.syncdiff.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A packet of the MySQL protocol: three bytes of length, a sequence number and the payload. */
final class Packet {
    private static final int HEADER = 4;
    private static final int MAX_PAYLOAD = 0xffffff;
    private static final byte PROTOCOL_VERSION = 10;
    private static final byte COM_QUIT = 1;
    private static final byte COM_QUERY = 3;
    private static final byte COM_STMT_PREPARE = 22;
    private static final int COMPRESS = 1 << 5;
    private static final int SSL = 1 << 11;
    private static final int ZSTD = 1 << 26;
    private static final int QUERY_ATTRIBUTES = 1 << 27;

    private final byte[] bytes;

    private Packet(byte[] bytes) {
        this.bytes = bytes;
    }

    static Packet read(DataInputStream in) throws IOException {
        byte[] header = new byte[HEADER];
        in.readFully(header);
        int length = littleEndian(header).getInt() & MAX_PAYLOAD;
        byte[] bytes = Arrays.copyOf(header, HEADER + length);
        in.readFully(bytes, HEADER, length);
        return new Packet(bytes);
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    byte[] bytes() {
        return bytes;
    }

    boolean isQuit() {
        return isCommand(COM_QUIT);
    }

    boolean isStatement() {
        return isCommand(COM_QUERY) || isCommand(COM_STMT_PREPARE);
    }

    private boolean isCommand(byte command) {
        return bytes.length > HEADER && bytes[HEADER - 1] == 0 && bytes[HEADER] == command;
    }

    String sql() {
        return new String(bytes, HEADER + 1, bytes.length - HEADER - 1, UTF_8);
    }

    Packet withSql(String sql) {
        byte[] text = sql.getBytes(UTF_8);
        return new Packet(littleEndian(new byte[HEADER + 1 + text.length])
                .putInt(1 + text.length)
                .put(bytes[HEADER])
                .put(text)
                .array());
    }

    /**
     * Takes out of the server's greeting the capabilities that would make statements unreadable.
     *
     * @return the connection's id, or 0 if the server sent an error in place of a greeting
     */
    long simplifyGreeting() {
        if (bytes[HEADER] != PROTOCOL_VERSION) return 0;
        int id = HEADER + Bytes.indexOf(Arrays.copyOfRange(bytes, HEADER, bytes.length), (byte) 0) + 1;
        int lowFlags = id + 13;
        int highFlags = lowFlags + 5;
        int kept = ~(COMPRESS | SSL | ZSTD | QUERY_ATTRIBUTES);
        ByteBuffer greeting = littleEndian(bytes);
        greeting.putShort(lowFlags, (short) (greeting.getShort(lowFlags) & kept));
        greeting.putShort(highFlags, (short) (greeting.getShort(highFlags) & (kept >> 16)));
        return Integer.toUnsignedLong(greeting.getInt(id));
    }
}
