package io.syncdiff.core.pairing;

import io.syncdiff.core.TableRule;
import io.syncdiff.core.config.ConfigException;
import io.syncdiff.core.engine.TableOptions;
import io.syncdiff.model.TableName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the one table rule that applies to a table, and keeps track of those that apply to none. */
final class TableRules {
    private static final int MAX_HINTS = 20;

    private final List<TableRule> rules;
    private final RuleIndex<Line> index = new RuleIndex<>();
    private final Set<Line> used = new HashSet<>();

    TableRules(List<TableRule> rules) {
        this.rules = rules;
        for (TableRule rule : rules) {
            rule.tables().forEach(line -> index.add(line.schema(), line.table(), new Line(rule, line)));
        }
    }

    TableOptions of(TableName table) {
        Map<TableRule, Boolean> decisions = new LinkedHashMap<>();
        for (Line line : index.matching(table)) {
            used.add(line);
            decisions.put(line.owner(), line.filter().includes());
        }
        decisions.values().removeIf(includes -> !includes);
        List<TableRule> applying = List.copyOf(decisions.keySet());
        if (applying.size() > 1) {
            throw new ConfigException("Both " + applying.get(0) + " and " + applying.get(1) + " apply to " + table
                    + ". Merge them, or exclude the table from one with \"!\".");
        }
        return applying.isEmpty() ? TableOptions.NONE : applying.get(0).options();
    }

    /** Adds a note for each line of a rule that matched none of the compared tables. */
    void unused(Set<TableName> compared, List<String> notes) {
        int hints = 0;
        for (TableRule rule : rules) {
            for (FilterRule line : rule.tables()) {
                if (!used.contains(new Line(rule, line))) {
                    notes.add("In " + rule + ", \"" + line + "\" matches no compared table."
                            + (hints++ < MAX_HINTS ? Matching.hint(line, compared) : ""));
                }
            }
        }
    }

    private record Line(TableRule owner, FilterRule filter) {}
}
