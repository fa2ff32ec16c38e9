package io.syncdiff.model;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition, without anything that changes when rows are written.
 *
 * @param indexes the primary key first, then the others by name
 */
public record Table(
        TableName name,
        List<Column> columns,
        List<Index> indexes,
        String engine,
        @Nullable String collation,
        boolean partitioned)
        implements Serializable {

    public Table {
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
    }

    /** The column of that name in any letter case. */
    public Optional<Column> column(String name) {
        for (Column column : columns) {
            if (column.name().equalsIgnoreCase(name)) {
                return Optional.of(column);
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Table other
                && name.equals(other.name)
                && columns.equals(other.columns)
                && indexes.equals(other.indexes)
                && engine.equals(other.engine)
                && Objects.equals(collation, other.collation)
                && partitioned == other.partitioned;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
