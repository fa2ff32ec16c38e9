package io.syncdiff.bench.data;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A source schema and a target schema. Data sets that differ only in drift share the source.
 *
 * @param rows the rows of each target table, before drift
 * @param shards how many source tables hold the rows of each target table
 */
public record Dataset(Shape shape, long rows, int tables, int shards, Drift drift, Kinship kinship) {
    /** One table, the same on both sides. */
    public static Dataset of(Shape shape, long rows) {
        return new Dataset(shape, rows, 1, 1, Drift.NONE, Kinship.ALIKE);
    }

    public Dataset inTables(int count) {
        return new Dataset(shape, rows, count, shards, drift, kinship);
    }

    /** So many copies of one table. */
    public Dataset repeatedIn(int count) {
        return new Dataset(shape, rows, count, shards, drift, Kinship.REPEATED);
    }

    /** So many tables, of which no two have the same definition. */
    public Dataset inUnlikeTables(int count) {
        return new Dataset(shape, rows, count, shards, drift, Kinship.UNLIKE);
    }

    public Dataset inShards(int count) {
        return new Dataset(shape, rows, tables, count, drift, kinship);
    }

    public Dataset with(Drift other) {
        return new Dataset(shape, rows, tables, shards, other, kinship);
    }

    public String sourceSchema() {
        return "%s_%dx%d_in%d".formatted(shape.id(), tables, rows, shards)
                + (kinship == Kinship.ALIKE ? "" : "_" + kinship.name().toLowerCase(Locale.ROOT));
    }

    public String targetSchema() {
        return sourceSchema() + drift.suffix();
    }

    public List<String> targetTables() {
        return IntStream.range(0, tables).mapToObj(i -> "t" + i).toList();
    }

    /** The source tables of one target table. */
    public List<String> shardsOf(String table) {
        if (shards == 1) return List.of(table);
        return IntStream.range(0, shards).mapToObj(i -> table + "_shard" + i).toList();
    }

    public List<String> sourceTables() {
        return targetTables().stream()
                .flatMap(table -> shardsOf(table).stream())
                .toList();
    }

    String createTable(String table) {
        return shape.createTable(table, kinship == Kinship.UNLIKE ? ", KEY of_" + table + " (revision)" : "");
    }

    /** The differences that a comparison must find. */
    public Differences planted() {
        Differences planted = kinship == Kinship.REPEATED
                ? Collections.nCopies(tables, drift.planted(rows)).stream().reduce(Differences.NONE, Differences::plus)
                : drift.planted(rows * tables);
        if (shape != Shape.KEYLESS) return planted;
        // With no key, a changed row is one missing and one extra.
        return new Differences(planted.missing() + planted.changed(), planted.extra() + planted.changed(), 0);
    }

    /** What the tables have in common. */
    public enum Kinship {
        /** Their definition. */
        ALIKE,
        /** Their rows too, so that a long run needs only a short load. */
        REPEATED,
        /** Only their columns. */
        UNLIKE
    }
}
