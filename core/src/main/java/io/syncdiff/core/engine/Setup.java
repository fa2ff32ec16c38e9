package io.syncdiff.core.engine;

import io.syncdiff.core.DiffListener;
import io.syncdiff.core.WaitingShards;
import io.syncdiff.mysql.Endpoint;
import java.util.List;

/**
 * All that a comparison needs to know, validated.
 *
 * @param listener hears from every run
 */
public record Setup(
        List<Endpoint> sources,
        Endpoint target,
        Pairing pairing,
        Options options,
        DiffListener listener,
        WaitingShards waiting) {

    public Setup {
        sources = List.copyOf(sources);
    }

    /** The same databases and tables with other options. */
    public Setup with(Options other) {
        return new Setup(sources, target, pairing, other, listener, waiting);
    }
}
