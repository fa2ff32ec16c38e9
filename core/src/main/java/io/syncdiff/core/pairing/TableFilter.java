package io.syncdiff.core.pairing;

import io.syncdiff.model.TableName;
import java.util.List;

/** Selects tables by their names on the target. The last rule that matches decides; with none, a table is left out. */
public final class TableFilter {
    private final RuleIndex<FilterRule> index = new RuleIndex<>();

    public TableFilter(List<FilterRule> rules) {
        rules.forEach(rule -> index.add(rule.schema(), rule.table(), rule));
    }

    /** Whether the table is selected. */
    public boolean selects(TableName table) {
        return selects(matching(table));
    }

    static boolean selects(List<FilterRule> matching) {
        return !matching.isEmpty() && matching.get(matching.size() - 1).includes();
    }

    List<FilterRule> matching(TableName table) {
        return index.matching(table);
    }

    /** Whether a table of this schema could be selected without being named. */
    boolean hasWildcardIn(String schema) {
        return index.wildcardsIn(schema).stream().anyMatch(FilterRule::includes);
    }

    /** Whether the last wildcard for this schema selects tables of any name. */
    boolean endsWithAllOf(String schema) {
        List<FilterRule> rules = index.wildcardsIn(schema);
        return selects(rules) && rules.get(rules.size() - 1).table().matchesAll();
    }
}
