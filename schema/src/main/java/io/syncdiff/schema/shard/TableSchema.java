package io.syncdiff.schema.shard;

import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Column;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Index;
import io.syncdiff.model.Table;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Dialect;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table accepts: its columns and indexes, with their names in lower case. Column order, display widths, comments,
 * partitioning, foreign keys, checks and the AUTO_INCREMENT counter play no part. Immutable; two schemas are
 * {@code equals} when they compare as equal.
 */
public final class TableSchema {
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<String, Index> indexes = new LinkedHashMap<>();
    private final Map<String, List<Object>> identity = new HashMap<>();
    private final int hash;

    private TableSchema(Collection<Column> columnList, Collection<Index> indexList) {
        columnList.stream().map(ColumnOrder::plain).forEach(column -> columns.put(column.name(), column));
        indexList.stream().map(IndexOrder::plain).forEach(index -> indexes.put(index.name(), index));
        columns.forEach((name, column) -> identity.put("column " + name, ColumnOrder.identity(column)));
        indexes.forEach(
                (name, index) -> identity.put("index " + name, List.of(index.unique(), IndexOrder.shape(index))));
        hash = identity.hashCode();
    }

    /** The schema of a table in a server's catalog. */
    public static TableSchema of(Table table) {
        return of(table.columns(), table.indexes());
    }

    /** The schema with these columns and indexes. */
    public static TableSchema of(Collection<Column> columns, Collection<Index> indexes) {
        return new TableSchema(columns, indexes);
    }

    /**
     * The schema of a {@code CREATE TABLE} statement. Text for which it names no collation has an unnamed one, which
     * matches only itself; to compare with a catalog, use {@link #parse(String, String)}.
     *
     * @throws DiffException with the code {@code CONFIG} if any part of the statement is not understood
     */
    public static TableSchema parse(String createTable) {
        return CreateTableReader.read(createTable, TextEncoding.UNNAMED);
    }

    /** As {@link #parse(String)}, in a database with that default collation, such as {@code utf8mb4_0900_ai_ci}. */
    public static TableSchema parse(String createTable, String defaultCollation) {
        return CreateTableReader.read(createTable, TextEncoding.UNNAMED.with(null, defaultCollation));
    }

    /**
     * The least schema that accepts whatever is written to any of these, whatever their order. It has all their
     * columns, and the indexes that all of them have.
     *
     * @throws IllegalArgumentException if there are none
     */
    public static Join join(Collection<TableSchema> schemas) {
        return Lattice.join(schemas);
    }

    /** The join of this schema and another. */
    public Join join(TableSchema other) {
        return join(List.of(this, other));
    }

    /** How this schema stands to the other: less if the other accepts all that is written to this one, and more. */
    public Ordering compare(TableSchema other) {
        return Lattice.compare(this, other);
    }

    /** The columns by their lower-case names. */
    public Map<String, Column> columns() {
        return Collections.unmodifiableMap(columns);
    }

    /** The indexes by their lower-case names; the primary key is {@code PRIMARY}. */
    public Map<String, Index> indexes() {
        return Collections.unmodifiableMap(indexes);
    }

    /** Each column and index as it would stand in {@code CREATE TABLE}. */
    public List<String> definitions() {
        return Stream.concat(
                        columns.values().stream().map(column -> Ddl.column(column, Dialect.ANY)),
                        indexes.values().stream().map(Ddl::index))
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableSchema schema && hash == schema.hash && identity.equals(schema.identity);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** The definitions in parentheses: what follows the name in {@code CREATE TABLE}. */
    @Override
    public String toString() {
        return definitions().stream().collect(joining(", ", "(", ")"));
    }
}
