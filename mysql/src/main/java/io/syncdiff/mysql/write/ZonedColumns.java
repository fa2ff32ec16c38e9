package io.syncdiff.mysql.write;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Column;
import io.syncdiff.model.Printable;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.write.Forecast.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stored generated columns that read a TIMESTAMP. They hold what their writer's time zone gave, and a repair computes
 * them in UTC, so the target is asked for each row whether that gives the right value.
 */
public final class ZonedColumns {
    private final TargetTable target;
    private final Forecast forecast;
    private final List<Term> terms = new ArrayList<>();

    /** Finds those of a table. */
    public ZonedColumns(TargetTable target) {
        this.target = target;
        this.forecast = new Forecast(target);
        for (Column column : target.table().columns()) {
            Column.Generated generated = column.generated();
            if (generated != null
                    && generated.stored()
                    && new Forecast(target)
                            .term(column)
                            .reads(input -> columnOf(input).type().family() == TypeFamily.TIMESTAMP)) {
                terms.add(forecast.term(column));
            }
        }
    }

    public boolean isEmpty() {
        return terms.isEmpty();
    }

    /**
     * Why an insert or an update would leave a wrong value in one of them, or null.
     *
     * @param mayMove whether an updated row may be deleted and inserted again
     */
    public @Nullable String objection(RowDifference difference, boolean mayMove) {
        for (Term term : terms) {
            if (!staysRight(term, difference, mayMove)) {
                return "the repair would compute column "
                        + Printable.of(columnOf(term).name()) + " in UTC, which may give another value";
            }
        }
        return null;
    }

    private boolean staysRight(Term term, RowDifference difference, boolean mayMove) {
        String right = forecast.spelt(difference.row(), term.position());
        if (difference instanceof RowDifference.Changed changed) {
            boolean touched = forecast.dependsOn(changed.columns());
            // Only MySQL leaves a column alone while none of its inputs is assigned, as one with ON UPDATE always is.
            if (!touched
                    && !mayMove
                    && target.server().product() == Product.MYSQL
                    && !term.reads(input -> columnOf(input).onUpdate() != null)) {
                return true;
            }
            right = right == null && !touched ? forecast.present(columnOf(term), changed) : right;
        }
        if (right == null) {
            return term.position() < 0;
        }
        String computed = forecast.evaluation(term, difference);
        return computed != null
                && !target.server()
                        .query("SELECT 1 FROM DUAL WHERE " + computed + " <=> " + Forecast.typed(term, right))
                        .isEmpty();
    }

    private static Column columnOf(Term term) {
        return requireNonNull(term.column());
    }
}
