package io.syncdiff.core.pairing;

import io.syncdiff.core.TableRule;
import java.io.Serializable;
import java.util.List;

/**
 * What the user said about tables.
 *
 * @param tables the filter; empty to compare what the databases name
 * @param notes remarks on the settings, for the result
 */
public record Selection(List<FilterRule> tables, List<TableRule> rules, List<String> notes) implements Serializable {
    /** The message for settings with neither a filter nor a schema. */
    public static final String NOTHING_CHOSEN =
            "No tables are chosen. Name a schema, as in mysql://user@host/shop, or give tables, such as shop.*.";

    public Selection {
        tables = List.copyOf(tables);
        rules = List.copyOf(rules);
        notes = List.copyOf(notes);
    }
}
