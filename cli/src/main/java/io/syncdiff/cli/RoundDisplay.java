package io.syncdiff.cli;

import com.google.common.collect.Iterables;
import io.syncdiff.core.Convergence;
import io.syncdiff.core.Convergence.Round;
import io.syncdiff.core.DiffListener;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Mode;
import io.syncdiff.report.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows each round's progress, and then one line that sets its differences beside those of the round before. */
final class RoundDisplay implements DiffListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RoundDisplay.class);

    private final Terminal terminal;
    private final Set<String> noticed = new HashSet<>();
    private ProgressDisplay progress;
    private @Nullable Round previous;

    RoundDisplay(Terminal terminal) {
        this.terminal = terminal;
        progress = new ProgressDisplay(terminal, Mode.FULL);
    }

    @Override
    public void progress(Progress now) {
        progress.progress(now);
    }

    @Override
    public void notice(String message) {
        if (noticed.add(message)) {
            progress.notice(message);
        }
    }

    void ended(Round round) {
        progress.close();
        progress = new ProgressDisplay(terminal, Mode.FULL);
        Counts counts = round.counts();
        List<String> parts = new ArrayList<>();
        parts.add(Words.count(counts.differences(), "differing row")
                + (previous == null
                        ? ""
                        : " (was " + Words.number(previous.counts().differences()) + ")"));
        if (counts.unsettled() > 0) {
            parts.add(Words.count(counts.unsettled(), "unsettled row"));
        }
        if (round.structureDifferences() > 0) {
            parts.add(Words.count(round.structureDifferences(), "structure difference"));
        }
        if (round.failedTables() > 0) {
            parts.add(Words.count(round.failedTables(), "table") + " failed");
        }
        parts.add(Words.count(Math.max(counts.sourceRows(), counts.targetRows()), "row") + " read");
        String kind = !round.full() ? "re-check" : previous == null ? "full" : "full verification";
        print(String.format(
                Locale.ROOT,
                "Round %d (%s): %s in %.1f s",
                round.number(),
                kind,
                String.join(", ", parts),
                round.took().toMillis() / 1000.0));
        previous = round;
    }

    void ended(Convergence convergence) {
        String rounds = Words.count(convergence.rounds().size(), "round");
        print(
                switch (convergence.end()) {
                    case EQUAL -> "Converged after " + rounds + ".";
                    case OUT_OF_ROUNDS -> "Not converged after " + rounds + ". Allow more with --max-rounds.";
                    case DEADLINE -> "Not converged: the deadline leaves no time after " + rounds + ".";
                    case CANCELLED -> "Not converged: cancelled after " + rounds + ".";
                    case UNPROVABLE -> "Not converged: no table failed, but waiting cannot mend what is not verified.";
                });
        if (!Iterables.getLast(convergence.rounds()).full()) {
            print("What follows is the last re-check alone. It writes no repairs: for those, run a full comparison.");
        }
        terminal.out().println();
    }

    @Override
    public void close() {
        progress.close();
    }

    private void print(String line) {
        LOG.info(line);
        terminal.out().println(line);
    }
}
