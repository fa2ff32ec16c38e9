package io.syncdiff.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A table, or another schema object, as its server spells it. */
public record TableName(String schema, String table) implements Comparable<TableName>, Serializable {

    /** The name as SQL: {@code `schema`.`table`}. */
    public String quoted() {
        return Identifier.quote(schema) + "." + Identifier.quote(table);
    }

    @Override
    public int compareTo(TableName other) {
        int bySchema = schema.compareTo(other.schema);
        return bySchema != 0 ? bySchema : table.compareTo(other.table);
    }

    @Override
    public String toString() {
        return schema + "." + table;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof TableName other && table.equals(other.table) && schema.equals(other.schema);
    }

    @Override
    public int hashCode() {
        return 31 * schema.hashCode() + table.hashCode();
    }
}
