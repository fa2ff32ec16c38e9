package io.syncdiff.live;

import io.syncdiff.core.engine.Setup;
import io.syncdiff.model.DiffException;
import io.syncdiff.mysql.Connections;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Keeps the plan, the ledger's tables and the streams' subscriptions in step with the servers' definitions. */
final class Planner {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(30);

    private final Setup setup;
    private final Connections connections;
    private final Instant began;
    private final Logs logs;
    private final Ledger ledger;
    private Plan plan;
    private String problem = "";

    /** Makes the first plan. The streams must start at places from before this. */
    Planner(Setup setup, Instant began, Logs logs, Ledger ledger) {
        this.setup = setup;
        this.began = began;
        this.logs = logs;
        this.ledger = ledger;
        connections = logs.target().connections();
        plan = new Plan(setup, connections, began);
        ledger.track(ledger.successors(plan.shapes(), Suspect.NEVER));
        if (!plan.structureDiffers()) {
            ledger.definitions().verify(ledger.epoch());
        }
    }

    Plan plan() {
        return plan;
    }

    /** Why the last try to plan anew failed, or empty. */
    String problem() {
        return problem;
    }

    /** Reads the catalogs again, and judges the structure by marks from before. */
    void replan(Marks marks, int horizon) {
        Plan next;
        List<Tracked> tables;
        List<Subscription> subscriptions;
        try {
            next = new Plan(setup, connections, began);
            tables = ledger.successors(next.shapes(), horizon);
            subscriptions = logs.subscriptions(tables);
        } catch (DiffException e) {
            if (e.code() != DiffException.Code.CONFIG && e.code() != DiffException.Code.SERVER) {
                throw e;
            }
            // Between two statements of a migration the settings may fit nothing.
            problem = String.valueOf(e.getMessage());
            synchronized (ledger) {
                ledger.definitions().postpone(Duration.ZERO);
            }
            return;
        }
        problem = "";
        plan = next;
        ledger.track(tables);
        for (int i = 0; i < subscriptions.size(); i++) {
            logs.watches().get(i).subscribe(subscriptions.get(i));
        }
        anchor();
        synchronized (ledger) {
            Suspect definitions = ledger.definitions();
            if (!plan.structureDiffers()) {
                definitions.verify(marks.readable());
            } else if (definitions.isAtRest(marks)) {
                definitions.confirm(LOOK_AGAIN);
            } else {
                definitions.postpone(Duration.ZERO);
            }
        }
    }

    /** Lets new tables be scanned, once no transaction is under way whose rows were passed over. */
    void anchor() {
        logs.catchUp();
        synchronized (ledger) {
            boolean any = false;
            for (Tracked table : ledger.tables()) {
                any |= table.anchor(ledger.epoch());
            }
            // With no table to watch, the DDL that would make one may have come before the stream began.
            if (any || ledger.tables().isEmpty()) {
                logs.watches().forEach(Watch::takeAllAsRelevant);
            }
        }
    }
}
