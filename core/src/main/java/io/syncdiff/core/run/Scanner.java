package io.syncdiff.core.run;

import io.syncdiff.core.check.Doubts;
import io.syncdiff.core.engine.Comparison;
import java.util.List;

/** Gets the chunks of some ledgers checked: on threads here, or elsewhere. */
@FunctionalInterface
public interface Scanner {

    /**
     * Returns when every ledger is concluded, or soon after the comparison's connections are cancelled. The ledgers
     * may hold part of an earlier run.
     */
    void scan(Comparison comparison, List<Ledger> ledgers, Events events);

    /** The scanner that checks chunks on this process's threads. */
    static Scanner threads() {
        return (comparison, ledgers, events) -> new Scheduler(comparison, ledgers, events, new Doubts() {}).run();
    }
}
