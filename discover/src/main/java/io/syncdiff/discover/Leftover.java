package io.syncdiff.discover;

import io.syncdiff.model.Location;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import java.util.List;

/**
 * A table that no rule pairs with another. A run reports it as missing or extra.
 *
 * @param candidates the target tables that it might belong to; it is ambiguous if there are any
 */
public record Leftover(Location table, String reason, List<TableName> candidates) {

    public Leftover {
        candidates = List.copyOf(candidates);
    }

    /** One line that is safe to print. */
    @Override
    public String toString() {
        return Printable.of((candidates.isEmpty() ? "unmatched: " : "ambiguous: ") + table + ": " + reason
                + (candidates.isEmpty() ? "" : " (" + Names.few(candidates) + ")"));
    }

    static Leftover notOnTarget(Location table) {
        return new Leftover(table, "the target has no table like it", List.of());
    }

    static Leftover onlyOnTarget(Location table) {
        return new Leftover(table, "no source table belongs to it", List.of());
    }
}
