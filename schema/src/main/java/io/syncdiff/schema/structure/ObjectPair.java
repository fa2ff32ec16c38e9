package io.syncdiff.schema.structure;

import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Identifier;
import io.syncdiff.mysql.structure.ObjectType;
import io.syncdiff.mysql.structure.StoredObject;
import io.syncdiff.mysql.structure.StoredObject.Property;
import io.syncdiff.schema.sql.Types;
import io.syncdiff.schema.structure.Masking.Likeness;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A view or stored program of the source, and its counterpart on the target. */
record ObjectPair(Stored source, Stored target) {
    private static final Set<Property> JUDGED_APART = EnumSet.of(
            Property.EVENT_OBJECT_TABLE,
            Property.ACTION_TIMING,
            Property.EVENT_MANIPULATION,
            Property.ACTION_ORDER,
            Property.STATUS);

    boolean isVisible() {
        return source.isVisible() && target.isVisible();
    }

    /** What differs, as far as the accounts can see. */
    List<String> differences() {
        StoredObject from = source.object();
        StoredObject to = target.object();
        List<String> differences = new ArrayList<>();
        for (Property property : Property.values()) {
            if (!JUDGED_APART.contains(property) && !from.get(property).equalsIgnoreCase(to.get(property))) {
                differences.add(sides(property));
            }
        }
        // A replica holds every event in a state of its own, which says nothing of the source's.
        if (!from.get(Property.STATUS).equals(to.get(Property.STATUS)) && !isReplicated(from) && !isReplicated(to)) {
            differences.add(sides(Property.STATUS));
        }
        if (!source.occasion().equals(target.occasion())) {
            differences.add(
                    "it fires %s on the source and %s on the target".formatted(source.occasion(), target.occasion()));
        }
        if (!variables(from).equals(variables(to))) {
            differences.add(Words.sides(
                    from.type() == ObjectType.VIEW ? "the column list" : "the signature",
                    variables(from),
                    variables(to)));
        }
        if (isVisible() && source.compareBody(target) == Likeness.DIFFERENT) {
            differences.add(from.type() == ObjectType.VIEW ? "the query differs" : "the body differs");
        }
        return differences;
    }

    /** What differs without making it another object. */
    List<String> options() {
        List<String> options = new ArrayList<>();
        if (!source.name().table().equalsIgnoreCase(target.name().table())) {
            options.add(
                    Words.sides("the name", source.name().table(), target.name().table()));
        }
        String from = ObjectRemedies.portableMode(source.object());
        String to = ObjectRemedies.portableMode(target.object());
        if (!from.equals(to)) {
            options.add(Words.sides("sql_mode", "'" + from + "'", "'" + to + "'"));
        }
        if (isReplicated(source.object()) != isReplicated(target.object())) {
            options.add(sides(Property.STATUS));
        }
        return options;
    }

    private static boolean isReplicated(StoredObject event) {
        return event.get(Property.STATUS).endsWith("SIDE_DISABLED");
    }

    private String sides(Property property) {
        return Words.sides(
                property.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                "'" + source.object().get(property) + "'",
                "'" + target.object().get(property) + "'");
    }

    private static List<String> variables(StoredObject object) {
        return object.variables().stream()
                .map(variable -> String.join(
                                " ", variable.mode(), Identifier.fold(variable.name()), type(variable.type()))
                        .strip())
                .toList();
    }

    /** MariaDB gives a JSON parameter as longtext. */
    private static String type(String declared) {
        return declared.isEmpty()
                ? ""
                : Types.plain(ColumnType.parse(declared.equals("json") ? "longtext" : declared, null, null))
                        .declaration();
    }
}
