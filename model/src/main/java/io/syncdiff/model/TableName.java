package io.syncdiff.model;

import java.io.Serializable;
import java.util.Comparator;

/** A table, or another schema object, as its server spells it. */
public record TableName(String schema, String table) implements Comparable<TableName>, Serializable {
    private static final Comparator<TableName> ORDER =
            Comparator.comparing(TableName::schema).thenComparing(TableName::table);

    /** The name as SQL: {@code `schema`.`table`}. */
    public String quoted() {
        return Identifier.quote(schema) + "." + Identifier.quote(table);
    }

    @Override
    public int compareTo(TableName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return schema + "." + table;
    }
}
