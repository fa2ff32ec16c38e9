package io.syncdiff.examples;

import io.syncdiff.core.Diff;
import io.syncdiff.model.DiffResult;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Works through a large comparison in short, gentle windows. Each run stops at its deadline, and the next carries on
 * from the checkpoint in the output folder, as it would after a crash.
 */
public final class Resume {
    private Resume() {}

    /** Takes the source's URL, the target's, a folder, the window in seconds, and the most rows to read a second. */
    public static void main(String[] args) {
        try (Diff diff = Diff.builder()
                .source(args[0])
                .target(args[1])
                .outputFolder(Path.of(args[2]))
                .deadline(Duration.ofSeconds(Long.parseLong(args[3])))
                .maxRowsPerSecond(Long.parseLong(args[4]))
                .build()) {
            DiffResult result = diff.run();
            System.out.println((result.resumed() ? "resumed" : "started") + ", "
                    + result.counts().sourceRows() + " rows checked: "
                    + result.verdict().label());
        }
    }
}
