package io.syncdiff.examples;

import io.syncdiff.core.Diff;
import io.syncdiff.model.DiffException;
import java.time.Duration;

/** A step for a deployment pipeline: exits with 0 only if the new database is proved to equal the old one. */
public final class CutOverGate {
    private CutOverGate() {}

    /** Takes the source's URL and the target's. */
    public static void main(String[] args) {
        try (Diff diff = Diff.builder()
                .source(args[0])
                .target(args[1])
                .deadline(Duration.ofMinutes(10)) // as long as writes may stay frozen
                .build()) {
            diff.run().requireEqual();
            System.out.println("Equal: cut over.");
        } catch (DiffException e) {
            // Differences, an unreachable server and a missed deadline all end here.
            System.out.println("Do not cut over. " + e.getMessage());
            System.exit(1);
        }
    }
}
