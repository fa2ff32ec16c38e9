package io.syncdiff.live;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.syncdiff.core.run.Steps;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import io.syncdiff.report.diagnosis.Diagnoser;
import io.syncdiff.spill.DifferenceCodec;
import io.syncdiff.spill.Spool;
import java.util.List;
import java.util.function.Supplier;

/** Fetches the rows of one table's confirmed differences. One that is no longer just as it was confirmed is unsettled. */
final class LastRead implements Steps.ScanSink, AutoCloseable {
    private final Outcome outcome;
    private final RowLayout layout;
    private final Multiset<Fingerprint> awaited;
    private final Spool<RowDifference> differences;
    private Counts counts = Counts.NONE;
    private String problem = "have been written since. Run again.";

    LastRead(Outcome outcome, RowLayout layout) {
        this.outcome = outcome;
        this.layout = layout;
        awaited = HashMultiset.create(outcome.differences());
        differences = Spool.queue(new DifferenceCodec(layout));
    }

    void read(Supplier<Plan> reader) {
        try {
            if (awaited.isEmpty() || !reader.get().has(outcome.shape())) {
                return;
            }
            Plan plan = reader.get();
            if (layout.hasIdentity()) {
                plan.read(outcome.shape(), outcome.keys(), (_position, difference) -> difference(difference));
            } else {
                Steps.scan(plan.comparison(), List.of(plan.of(outcome.shape())), this);
            }
        } catch (DiffException e) {
            if (e.code() == DiffException.Code.FILE) {
                throw e;
            }
            problem = "could not be read again. " + e.getMessage();
        }
    }

    @Override
    public synchronized void difference(RowDifference difference) {
        if (awaited.remove(Fingerprint.of(difference))) {
            differences.add(difference);
            counts = counts.plus(Counts.of(difference));
        }
    }

    @Override
    public void finished(TableName table, Verdict verdict, Counts all, List<String> unread) {
        if (!unread.isEmpty()) {
            problem = "could not be read again: " + unread.get(0);
        }
    }

    Iterable<RowDifference> differences() {
        return differences;
    }

    synchronized Counts counts() {
        return counts.plus(new Counts(0, 0, 0, 0, 0, 0, awaited.size()));
    }

    /** What happened to the unsettled ones, as the end of a sentence. */
    String problem() {
        return problem;
    }

    Diagnosis diagnosis(Counts all, boolean complete) {
        if (differences.size() == 0) {
            return Diagnosis.NONE;
        }
        Diagnoser diagnoser = new Diagnoser(layout);
        differences.forEach(difference -> diagnoser.accept(difference, -1));
        return diagnoser.finish(all, complete);
    }

    @Override
    public void close() {
        differences.close();
    }
}
