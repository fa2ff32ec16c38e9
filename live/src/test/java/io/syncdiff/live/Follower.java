package io.syncdiff.live;

import io.syncdiff.core.Diff;
import io.syncdiff.model.RowDifference;
import java.nio.file.Path;

/** A following run in a process of its own, to be killed. It prints when it has first settled, and each difference. */
final class Follower implements LiveListener {
    private boolean verified;

    public static void main(String[] args) {
        Runs.run(LiveDiff.of(Diff.builder().source(args[0]).target(args[1]).outputFolder(Path.of(args[2])))
                .follow(true)
                .timeout(Runs.PATIENCE)
                .listener(new Follower()));
    }

    @Override
    public void status(LiveStatus status) {
        if (!verified && status.verified() != null) {
            verified = true;
            System.out.println("verified");
        }
    }

    @Override
    public void confirmed(RowDifference difference) {
        System.out.println(Runs.show(difference));
    }
}
