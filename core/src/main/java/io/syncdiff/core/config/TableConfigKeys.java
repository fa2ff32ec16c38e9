package io.syncdiff.core.config;

import io.syncdiff.core.TableRule;
import io.syncdiff.core.pairing.FilterRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a table under {@code table-configs}. */
final class TableConfigKeys {
    private TableConfigKeys() {}

    static Optional<TableRule> read(Section keys) {
        List<String> tables = filter(keys, "target-tables");
        Draft<TableRule> rule =
                new Draft<>(TableRule.on(tables.isEmpty() ? new String[] {"!*.*"} : tables.toArray(String[]::new))
                        .name("[" + keys.path() + "]"));
        keys.text("range", rule.set(TableRule::range));
        keys.text("source-range", rule.set(TableRule::sourceRange));
        keys.text("target-range", rule.set(TableRule::targetRange));
        keys.eachText("ignore-columns", rule.set(TableRule::ignoreColumns));
        // sync-diff-inspector joins this list with commas, so "a, b" works there as two columns.
        String fields = String.join(",", keys.texts("index-fields")).strip();
        if (!fields.isEmpty()) {
            rule.update(old -> old.splitColumns(fields.split("\\s*,\\s*", -1)));
        }
        keys.number("chunk-size", rule.set(TableRule::chunkRows));
        // Bounds go back to the server that gave them, so no collation has to be named.
        keys.text("collation");

        Section renames = keys.section("rename-columns");
        for (String source : renames.keys()) {
            renames.require(source);
            renames.text(source, rule.set((old, target) -> old.renameColumn(source, target)));
        }
        Section tolerances = keys.section("float-tolerance");
        for (String column : tolerances.keys()) {
            tolerances.value(
                    column,
                    rule.set((old, value) ->
                            old.tolerance(column, value instanceof Number number ? number.doubleValue() : Double.NaN)));
        }
        return Optional.of(rule.value());
    }

    /** The rules of a filter that must have some, with files read and each checked at its own line. */
    static List<String> filter(Section keys, String key) {
        List<String> rules = new ArrayList<>();
        keys.require(key);
        int problems = keys.problemCount();
        keys.eachText(key, line -> FilterRule.parse(List.of(line)).forEach(rule -> rules.add(rule.text())));
        if (keys.has(key) && keys.problemCount() == problems) {
            keys.check(key, () -> ConfigException.require(!rules.isEmpty(), "Add a rule, such as \"shop.*\"."));
        }
        return rules;
    }
}
