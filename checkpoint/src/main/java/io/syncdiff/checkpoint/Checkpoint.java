package io.syncdiff.checkpoint;

import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * How far a run had come.
 *
 * @param servers a hash of the servers' identities and snapshots
 * @param settings a hash of the settings that affect results
 * @param clock what {@code NOW()} is in ranges, in seconds since 1970
 */
public record Checkpoint(String servers, String settings, Instant began, long clock, List<TableState> tables) {

    public Checkpoint {
        tables = List.copyOf(tables);
    }

    /**
     * Reads any released format.
     *
     * @throws IOException whose message says why the bytes cannot be trusted
     */
    public static Checkpoint fromBytes(byte[] bytes) throws IOException {
        return CheckpointFormat.read(bytes);
    }

    public byte[] toBytes() {
        return CheckpointFormat.write(this);
    }
}
