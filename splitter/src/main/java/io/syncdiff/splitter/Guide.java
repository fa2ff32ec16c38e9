package io.syncdiff.splitter;

import static java.util.Objects.requireNonNull;

import io.syncdiff.mysql.Relation;
import io.syncdiff.mysql.ScanKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A table whose keys stand for a whole side's.
 *
 * @param weight the side's rows for each row of this table: 1 unless it is one shard of many
 * @param rows an estimate of this table's rows in the range to be split
 */
public record Guide(Relation relation, double weight, long rows) {

    /** The largest of a side's tables. */
    public static Guide of(List<Relation> side) {
        Relation largest = Collections.max(
                side, Comparator.comparingLong(relation -> relation.stats().rows()));
        long all = side.stream().mapToLong(relation -> relation.stats().rows()).sum();
        long own = largest.stats().rows();
        return new Guide(largest, own == 0 ? side.size() : (double) all / own, own);
    }

    /** This guide for a range in which the side has so many rows. */
    public Guide holding(long sideRows) {
        return new Guide(relation, weight, own(sideRows));
    }

    /** An estimate of the side's rows. */
    public long sideRows() {
        return Math.round(rows * weight);
    }

    /** How many of this table's rows stand for so many of the side's; at least 1. */
    long own(long sideRows) {
        return Math.max(1, Math.round(sideRows / weight));
    }

    ScanKey key() {
        return requireNonNull(relation.key());
    }
}
