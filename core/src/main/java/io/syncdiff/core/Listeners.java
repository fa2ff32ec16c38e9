package io.syncdiff.core;

import io.syncdiff.model.Counts;
import io.syncdiff.model.Finding;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.util.List;

/** Passes each call to several listeners, in the order in which they were added. */
record Listeners(List<DiffListener> all) implements DiffListener {

    static DiffListener of(List<DiffListener> listeners) {
        return listeners.size() == 1 ? listeners.get(0) : new Listeners(listeners);
    }

    @Override
    public void started(List<TableName> tables) {
        all.forEach(listener -> listener.started(tables));
    }

    @Override
    public void structureCompared(TableName table, List<Finding> findings) {
        all.forEach(listener -> listener.structureCompared(table, findings));
    }

    @Override
    public void progress(Progress progress) {
        all.forEach(listener -> listener.progress(progress));
    }

    @Override
    public void difference(RowDifference difference) {
        all.forEach(listener -> listener.difference(difference));
    }

    @Override
    public void dataCompared(TableName table, Verdict verdict, Counts counts) {
        all.forEach(listener -> listener.dataCompared(table, verdict, counts));
    }

    @Override
    public void notice(String message) {
        all.forEach(listener -> listener.notice(message));
    }
}
