package io.syncdiff.checkpoint;

import io.syncdiff.model.DiffException;
import java.util.Optional;

/** Where one checkpoint's bytes are kept. Every method throws {@link DiffException} if the store fails. */
public interface CheckpointStore {

    /** The bytes last saved, or empty if there are none. */
    Optional<byte[]> load();

    /** Replaces the bytes in one step: a crash leaves the old or the new. */
    void save(byte[] bytes);

    void delete();
}
