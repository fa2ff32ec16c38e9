package io.syncdiff.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a table's differences have in common. Where they lie is in {@link TableResult#regions()}.
 *
 * @param changesByColumn how many changed rows differ in each column, most first
 * @param causes the patterns that were found, the most frequent first
 * @param unexplained differing rows that the causes do not account for in every column
 * @param samples a few differing rows
 */
public record Diagnosis(Map<String, Long> changesByColumn, List<Cause> causes, long unexplained, List<Sample> samples) {
    public static final Diagnosis NONE = new Diagnosis(Map.of(), List.of(), 0, List.of());

    public Diagnosis {
        changesByColumn = Collections.unmodifiableMap(new LinkedHashMap<>(changesByColumn));
        causes = List.copyOf(causes);
        samples = List.copyOf(samples);
    }
}
