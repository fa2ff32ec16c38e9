package io.syncdiff.spill;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** How records of one type are written, read and weighed. */
public interface Codec<T> {
    void write(DataOutputStream out, T value) throws IOException;

    T read(DataInputStream in) throws IOException;

    /** Roughly how many bytes of heap the record takes. */
    long weight(T value);
}
