package io.syncdiff.core.converge;

import static io.syncdiff.core.config.ConfigException.require;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import io.syncdiff.core.ConvergeOptions;
import io.syncdiff.core.Convergence;
import io.syncdiff.core.Convergence.End;
import io.syncdiff.core.Convergence.Round;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.Setup;
import io.syncdiff.core.run.Run;
import io.syncdiff.core.run.Scanner;
import io.syncdiff.core.run.Scope;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Verdict;
import io.syncdiff.report.SavedReport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Checks what failed again and again, and everything once that has passed. Use it once; any thread may cancel it. */
public final class Rounds {
    private final Setup setup;
    private final ConvergeOptions options;
    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final Stopwatch clock = Stopwatch.createStarted();
    private @Nullable Run running;

    public Rounds(Setup setup, ConvergeOptions options) {
        Mode mode = setup.options().mode();
        require(
                mode == Mode.FULL || mode == Mode.DATA_ONLY,
                "To converge, rows must be compared. Leave out check-struct-only and check-counts-only.");
        this.setup = setup;
        this.options = options;
    }

    public Convergence run() {
        Path earlier = options.earlierOutput();
        Scope scope = earlier == null ? Scope.ALL : Pending.of(SavedReport.read(earlier));
        List<Round> rounds = new ArrayList<>();
        while (true) {
            Duration start = clock.elapsed();
            DiffResult result = begin(scope).run();
            Round round = round(
                    rounds.size() + 1,
                    scope == Scope.ALL,
                    result,
                    clock.elapsed().minus(start));
            rounds.add(round);
            options.listener().accept(round);
            Optional<End> end = end(round, result);
            if (end.isPresent()) {
                return new Convergence(end.get(), rounds, result);
            }
            scope = round.passed() ? Scope.ALL : Pending.of(result, earlier != null && round.number() == 1);
        }
    }

    /** Ends the round that is running, or the pause. */
    public void cancel() {
        Run run;
        synchronized (this) {
            cancelled.countDown();
            run = running;
        }
        if (run != null) {
            run.cancel();
        }
    }

    private synchronized Run begin(Scope scope) {
        Options all = setup.options();
        Duration deadline = all.limits().deadline();
        // A deadline of zero would mean none.
        Duration left = Comparators.max(deadline.minus(clock.elapsed()), Duration.ofMillis(1));
        Run run = new Run(deadline.isZero() ? setup : setup.with(all.withDeadline(left)), scope, Scanner.threads());
        if (isCancelled()) {
            run.cancel();
        }
        running = run;
        return run;
    }

    private Round round(int number, boolean full, DiffResult result, Duration took) {
        int failed = (int) result.tables().stream()
                .filter(table -> !table.skipped() && table.verdict() != Verdict.EQUAL)
                .count();
        long findings = result.findings().filter(Finding::isDifference).count();
        boolean passed = result.verdict() == Verdict.EQUAL
                || (!full && failed == 0 && findings == 0 && !isCancelled() && !isLate(Duration.ZERO));
        return new Round(number, full, passed, result.counts(), failed, findings, took);
    }

    /** Why this round is the last, if it is. Otherwise it returns when the next is due. */
    private Optional<End> end(Round round, DiffResult result) {
        if (result.verdict() == Verdict.EQUAL) {
            return Optional.of(End.EQUAL);
        }
        if (isCancelled()) {
            return Optional.of(End.CANCELLED);
        }
        if (isLate(Duration.ZERO)) {
            return Optional.of(End.DEADLINE);
        }
        if (round.passed()) {
            return Optional.empty();
        }
        if (round.failedTables() == 0 && round.structureDifferences() == 0) {
            return Optional.of(End.UNPROVABLE);
        }
        if (round.number() >= options.maxRounds()) {
            return Optional.of(End.OUT_OF_ROUNDS);
        }
        return isLate(options.pause()) ? Optional.of(End.DEADLINE) : pause();
    }

    private Optional<End> pause() {
        try {
            if (!cancelled.await(TimeUnit.NANOSECONDS.convert(options.pause()), TimeUnit.NANOSECONDS)) {
                return Optional.empty();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.of(End.CANCELLED);
    }

    private boolean isCancelled() {
        return cancelled.getCount() == 0 || Thread.currentThread().isInterrupted();
    }

    private boolean isLate(Duration after) {
        Duration deadline = setup.options().limits().deadline();
        return !deadline.isZero() && clock.elapsed().plus(after).compareTo(deadline) >= 0;
    }
}
