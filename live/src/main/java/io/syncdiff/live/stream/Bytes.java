package io.syncdiff.live.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** A cursor over part of an event. Reading past the end throws {@link IndexOutOfBoundsException}. */
final class Bytes {
    private final byte[] array;
    private final int end;
    private int at;

    Bytes(byte[] array, int start, int end) {
        this.array = array;
        this.at = start;
        this.end = end;
    }

    static long littleEndian(byte[] array, int start, int length) {
        long value = 0;
        for (int i = length - 1; i >= 0; i--) {
            value = value << 8 | (array[start + i] & 0xFF);
        }
        return value;
    }

    static long bigEndian(byte[] array, int start, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value = value << 8 | (array[start + i] & 0xFF);
        }
        return value;
    }

    byte[] array() {
        return array;
    }

    int position() {
        return at;
    }

    int remaining() {
        return end - at;
    }

    /** Moves on, and returns where the skipped bytes start. */
    int skip(int length) {
        int start = Objects.checkFromIndexSize(at, length, end);
        at += length;
        return start;
    }

    /** An unsigned little-endian number. */
    long number(int length) {
        return littleEndian(array, skip(length), length);
    }

    int oneByte() {
        return (int) number(1);
    }

    /** The protocol's integer of variable length. */
    long packed() {
        int first = oneByte();
        return first < 252 ? first : number(first == 254 ? 8 : first - 250);
    }

    int packedInt() {
        return Math.toIntExact(packed());
    }

    Bytes slice(int length) {
        return new Bytes(array, skip(length), at);
    }

    byte[] take(int length) {
        return Arrays.copyOfRange(array, skip(length), at);
    }

    String utf8(int length) {
        return new String(array, skip(length), length, UTF_8);
    }
}
