package io.syncdiff.core.run;

import io.syncdiff.checkpoint.Journal;
import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.core.engine.Setup;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.core.run.Brake.Stop;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Mode;
import io.syncdiff.model.TableResult;
import io.syncdiff.mysql.Connections;
import io.syncdiff.report.Reports;
import io.syncdiff.report.RowLines;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One comparison from connecting to its result. Use it once; any thread may cancel it. */
public final class Run {
    private final Setup setup;
    private final Options options;
    private final Scope scope;
    private final Scanner scanner;
    private final Connections connections;
    private final Events events;
    private final List<String> notes = new ArrayList<>();
    private final Brake brake;
    private volatile @Nullable Resumption resumption;
    private @Nullable DiffException passingFault;
    private Instant began = Instant.now();
    private boolean resumed;
    private boolean threadInterrupted;

    /** A run over all rows, on this process's threads. */
    public Run(Setup setup) {
        this(setup, Scope.ALL, Scanner.threads());
    }

    public Run(Setup setup, Scope scope, Scanner scanner) {
        this.setup = setup;
        this.options = setup.options();
        this.scope = scope;
        this.scanner = scanner;
        this.connections = Comparison.connections(setup);
        this.brake = new Brake(connections, options.limits().deadline());
        this.events = new Events(setup.listener(), options.limits().differences(), () -> brake.stop(Stop.LIMIT));
    }

    /**
     * Compares, and writes the output folder if there is one. A run that is stopped gives what it has.
     *
     * @throws DiffException if it cannot start, or cannot write its files
     */
    public DiffResult run() {
        return run(true);
    }

    /** As {@link #run()}, for a caller that writes the reports elsewhere or later. */
    public DiffResult runWithoutReports() {
        return run(false);
    }

    private DiffResult run(boolean reports) {
        Path path = options.output().folder();
        try (connections;
                OutputFolder folder = path == null ? null : OutputFolder.lock(path)) {
            if (folder != null) {
                folder.clearResults(setup.target().name());
            }
            DiffResult result = compare(folder);
            if (folder != null && reports) {
                Reports.write(result, folder.path(), options.output().redact());
            }
            return result;
        } finally {
            if (threadInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Stops the run and its statements on the servers. Its progress is saved if it has an output folder. */
    public void cancel() {
        brake.stop(Stop.CANCELLED);
    }

    /** After the run: a fault that may pass, if one kept it from reading the catalogs again or from writing a repair. */
    public Optional<DiffException> passingFault() {
        return Optional.ofNullable(passingFault);
    }

    private DiffResult compare(@Nullable OutputFolder folder) {
        CompletableFuture<Optional<RuntimeException>> watch =
                brake.watch(() -> Optional.ofNullable(resumption).ifPresent(Resumption::save));
        List<Ledger> ledgers = new ArrayList<>();
        try {
            Comparison comparison;
            Structure structure;
            try {
                options.catchUp().await(setup, connections, events::notice);
                comparison = new Comparison(setup, connections);
                comparison.notes().forEach(this::note);
                events.started(comparison.tables());
                structure = Structure.compare(comparison);
                for (SelectedTable table : comparison.tables()) {
                    List<Finding> findings = structure.of(table.name());
                    // To a listener no difference means a match, which a skipped or unreadable table has not shown.
                    if ((table.readable() && !table.isOneSided())
                            || findings.stream().anyMatch(Finding::isDifference)) {
                        events.structureCompared(table.name(), findings);
                    }
                }
                ledgers.addAll(ledgers(comparison, folder));
                scan(comparison, structure, ledgers, folder);
            } finally {
                brake.scanEnded();
                watch.join();
                // A file channel closes under an interrupted thread, and progress and reports are yet to be written.
                threadInterrupted = Thread.interrupted();
                if (threadInterrupted) {
                    cancel();
                }
            }
            watch.join().ifPresent(failure -> {
                throw failure;
            });
            return conclude(comparison, structure, ledgers, folder);
        } catch (DiffException e) {
            if (e.code() != DiffException.Code.CANCELLED && !(e.getCause() instanceof ClosedByInterruptException)) {
                throw e;
            }
            String reason =
                    Objects.requireNonNullElse(brake.reason(), Stop.CANCELLED).gap();
            return new DiffResult(
                    options.mode(),
                    false,
                    began,
                    Instant.now(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(reason),
                    notes,
                    null);
        } finally {
            ledgers.forEach(Ledger::close);
        }
    }

    private List<Ledger> ledgers(Comparison comparison, @Nullable OutputFolder folder) {
        List<Ledger> ledgers = new ArrayList<>();
        for (int number = 0; number < comparison.tables().size(); number++) {
            TablePlan plan = comparison.tables().get(number).plan();
            List<KeyRange> ranges = plan == null ? List.of() : scope.ranges(plan);
            if (plan != null && !ranges.isEmpty()) {
                ledgers.add(new Ledger(
                        plan,
                        plan.is(TablePlan.Trait.SHARED_KEY) ? ranges : List.of(KeyRange.ALL),
                        folder == null ? null : new Journal(folder.checkpoints(), number, plan.layout())));
            }
        }
        return ledgers;
    }

    private void scan(Comparison comparison, Structure structure, List<Ledger> ledgers, @Nullable OutputFolder folder) {
        long clock = comparison.instances().all().get(0).facts().now();
        if (folder != null && scope == Scope.ALL && options.mode() != Mode.STRUCTURE_ONLY) {
            Resumption state = new Resumption(folder.checkpoint(), comparison, ledgers, began, clock);
            resumed = state.restore(
                    difference -> {
                        if (events.repeat(difference)) {
                            brake.stop(Stop.LIMIT);
                        }
                    },
                    this::note);
            began = state.began();
            clock = state.clock();
            resumption = state;
        } else if (folder != null && !ledgers.isEmpty()) {
            folder.discardCheckpoint();
        }
        if (resumed) {
            events.notice("Resuming the run that began at " + began + ".");
        }
        comparison.pinClock(clock);
        ledgers.forEach(ledger -> events.advance(ledger.counts()));
        ledgers.stream().filter(Ledger::isFinished).forEach(events::finished);
        if (options.limits().differences() == 1 && structure.differs()) {
            brake.stop(Stop.LIMIT);
        }
        brake.scanBegan();
        scanner.scan(
                comparison,
                ledgers.stream().filter(ledger -> !ledger.isFinished()).toList(),
                events);
    }

    private DiffResult conclude(
            Comparison comparison, Structure structure, List<Ledger> ledgers, @Nullable OutputFolder folder) {
        Resumption state = resumption;
        boolean interrupted = connections.isCancelled() && brake.reason() != Stop.LIMIT;
        boolean differs = ledgers.stream().anyMatch(ledger -> ledger.counts().differences() > 0);
        // Writing repairs can take as long as the scan.
        if (state != null && (interrupted || (differs && state.hasSaved()))) {
            state.save();
        }
        Conclusion conclusion = new Conclusion(comparison, structure, ledgers);
        if (brake.goOn(folder != null)) {
            brake.inOvertime(conclusion::recheck);
        }
        Path fixPath = folder != null
                        && options.output().fixFiles()
                        && scope.repairs()
                        && options.mode() != Mode.STRUCTURE_ONLY
                ? folder.fixes(setup.target().name())
                : null;
        List<TableResult> tables = conclusion.results(fixPath, differs ? options.threads() : 1);
        passingFault = conclusion.passingFault();
        if (folder != null && options.output().rowLines()) {
            try (RowLines lines = RowLines.open(folder.path(), options.output().redact())) {
                ledgers.forEach(ledger -> ledger.differences().forEach(lines::write));
            }
        }
        boolean late = !differs && brake.stopIfLate();
        boolean unfinished = interrupted
                || late
                || brake.reason() == Stop.CANCELLED
                || (brake.reason() == null && !conclusion.isRechecked())
                || ledgers.stream().anyMatch(ledger -> ledger.standing().retryable());
        if (state != null && unfinished) {
            state.save();
        } else if (folder != null && !ledgers.isEmpty()) {
            folder.discardCheckpoint();
        }
        List<String> gaps = new ArrayList<>(comparison.gaps());
        Optional.ofNullable(brake.reason())
                .or(() -> interrupted ? Optional.of(Stop.CANCELLED) : Optional.empty())
                .ifPresent(reason -> gaps.add(reason.gap()));
        if (scope != Scope.ALL) {
            gaps.add("Only some rows were checked again. A full run has the last word"
                    + (scope.repairs() ? "." : ", and writes the repairs."));
        }
        return new DiffResult(
                options.mode(),
                resumed,
                began,
                Instant.now(),
                comparison.instances().describe(),
                tables,
                structure.others(),
                gaps,
                notes,
                differs && conclusion.isRechecked() ? fixPath : null);
    }

    private void note(String note) {
        notes.add(note);
        events.notice(note);
    }
}
