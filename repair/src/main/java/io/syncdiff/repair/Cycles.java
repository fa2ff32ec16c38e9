package io.syncdiff.repair;

import io.syncdiff.model.Key;
import io.syncdiff.model.RowDifference;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes updates among which rows may trade unique values, so that none can go first. One row of such a cycle is set
 * aside, the others move, and it is put back. All of that is one transaction, which commits only if every row is back.
 */
final class Cycles {
    /** Starts a transaction that sets rows aside. */
    static final String START = "SET @syncdiff_lost = 0";
    /** Ends it, one way or the other. */
    static final String END = "EXECUTE syncdiff_end";
    /** Whether {@link #END} commits. */
    static final String WHOLE = "@syncdiff_lost = 0";

    private final RowStatements statements;
    private final Aside aside;
    private final FixWriter out;
    private final boolean transactional;
    private final Map<Key, Integer> away = new HashMap<>();
    private final BitSet slots = new BitSet();
    private long rows;

    Cycles(RowStatements statements, Aside aside, FixWriter out) {
        this.statements = statements;
        this.aside = aside;
        this.out = out;
        this.transactional = statements.target().isTransactional();
    }

    /** Frees a row's unique values until its own {@link #update}. */
    void setAside(RowDifference.Changed changed) {
        if (away.isEmpty() && transactional) {
            out.commit();
            out.statement(START);
        }
        int slot = slots.nextClearBit(0);
        slots.set(slot);
        away.put(key(changed), slot);
        aside.setAside(changed, slot, out);
    }

    void update(RowDifference.Changed changed) {
        Integer slot = away.isEmpty() ? null : away.remove(key(changed));
        rows++;
        if (slot == null) {
            statements.update(changed, out);
        } else {
            slots.clear(slot);
            String lost = aside.putBack(changed, slot, out);
            if (transactional) {
                judge(lost);
            }
        }
        if (away.isEmpty()) {
            out.mended(rows);
            rows = 0;
        }
    }

    /** By what the table holds, and not by ROW_COUNT(), which any statement that a client slips in would reset. */
    private void judge(String lost) {
        out.statement("SET @syncdiff_lost = @syncdiff_lost + (" + lost + ")");
        if (away.isEmpty()) {
            out.statement("SET @syncdiff_end = IF(" + WHOLE + ", 'COMMIT', 'ROLLBACK')");
            out.statement("PREPARE syncdiff_end FROM @syncdiff_end");
            out.endTransaction(END);
        }
    }

    private Key key(RowDifference.Changed changed) {
        return changed.target().key(statements.target().layout().identity());
    }
}
