package io.syncdiff.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A compared database, without its credentials.
 *
 * @param address {@code host:port}
 * @param version what {@code VERSION()} says
 * @param snapshot the TiDB snapshot that was read
 * @param sqlMode the {@code sql-mode} of a configuration file, which summaries repeat
 */
public record ServerInfo(
        String name,
        Side side,
        String address,
        String user,
        String version,
        @Nullable String snapshot,
        @Nullable String sqlMode)
        implements Serializable {}
