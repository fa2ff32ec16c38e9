package io.syncdiff.core;

import io.syncdiff.core.config.ConfigFile;
import java.nio.file.Path;

/** A comparison of a source with a target. Closing it closes the pools that it made. */
public final class Diff implements AutoCloseable {
    private final OpenSettings open;

    Diff(DiffSettings settings) {
        open = settings.open();
    }

    /** Starts a comparison's settings. */
    public static DiffBuilder builder() {
        return new DiffBuilder();
    }

    /** Starts a comparison's settings from a TOML file, so that a program can add to them or override them. */
    public static DiffBuilder builder(Path config) {
        return ConfigFile.read(config);
    }

    /** The comparison that a TOML file describes. */
    public static Diff fromConfig(Path config) {
        return builder(config).build();
    }

    @Override
    public void close() {
        open.close();
    }
}
