package io.syncdiff.examples;

import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.live.LiveDiff;
import io.syncdiff.live.LiveResult;
import io.syncdiff.live.Verified;
import java.nio.file.Path;
import java.time.Duration;

/** Verifies a replica while its source is written. Run it again, and it reads only what has changed since. */
public final class VerifyReplica {
    private VerifyReplica() {}

    /** Takes the source's URL, the replica's, and a folder for the checkpoint and the reports. */
    public static void main(String[] args) {
        DiffBuilder comparison = Diff.builder().source(args[0]).target(args[1]).outputFolder(Path.of(args[2]));
        try (LiveDiff live =
                LiveDiff.of(comparison).timeout(Duration.ofMinutes(10)).build()) {
            LiveResult outcome = live.run();
            System.out.println(outcome.verdict().label() + " after scanning "
                    + outcome.scanned().size() + " tables");
            outcome.result().reasons().forEach(System.out::println);
            Verified verified = outcome.verified();
            if (verified != null) {
                System.out.println("This holds up to " + verified.positions());
            }
        }
    }
}
