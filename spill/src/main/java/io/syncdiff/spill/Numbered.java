package io.syncdiff.spill;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** A record with a number that travels with it, such as a row's position in key order. */
public record Numbered<T>(long number, T value) {

    /** The codec that stores the number before the value. */
    public static <T> Codec<Numbered<T>> codec(Codec<T> values) {
        return new Codec<>() {
            @Override
            public void write(DataOutputStream out, Numbered<T> numbered) throws IOException {
                out.writeLong(numbered.number());
                values.write(out, numbered.value());
            }

            @Override
            public Numbered<T> read(DataInputStream in) throws IOException {
                return new Numbered<>(in.readLong(), values.read(in));
            }

            @Override
            public long weight(Numbered<T> numbered) {
                return 32 + values.weight(numbered.value());
            }
        };
    }
}
