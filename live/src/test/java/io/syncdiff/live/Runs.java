package io.syncdiff.live;

import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.DiffListener;
import io.syncdiff.model.RowDifference;
import io.syncdiff.testkit.Replication;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.Servers;
import java.time.Duration;
import java.util.List;

/** Starts live runs on test servers. */
final class Runs {
    /** Only a test that has gone wrong takes this long. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static Replication shared;

    private Runs() {}

    /** A pair of the default product, with GTIDs. A test leaves it replicating. */
    static synchronized Replication pair() {
        if (shared == null) {
            shared = Replication.start(Servers.installations().get(0), ServerOptions.forTests(), true);
        }
        return shared;
    }

    static DiffBuilder between(Schema source, Schema target) {
        return Diff.builder()
                .source(source.endpoint().url())
                .target(target.endpoint().url());
    }

    /** A schema of the shared pair and its copy. */
    static DiffBuilder of(Schema schema) {
        return between(schema, pair().copyOf(schema));
    }

    static LiveResult run(DiffBuilder comparison) {
        return run(LiveDiff.of(comparison).timeout(PATIENCE));
    }

    static LiveResult run(LiveDiffBuilder builder) {
        try (LiveDiff live = builder.build()) {
            return live.run();
        }
    }

    /** Adds the result's differences to a list, as {@link #show} spells them. */
    static DiffListener collect(List<String> differences) {
        return new DiffListener() {
            @Override
            public void difference(RowDifference difference) {
                differences.add(show(difference));
            }
        };
    }

    /** Such as {@code Changed orders [7]}. */
    static String show(RowDifference difference) {
        return difference.getClass().getSimpleName() + " " + difference.table().table() + " "
                + difference.key().values();
    }
}
