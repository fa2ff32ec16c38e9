package io.syncdiff.model;

import java.util.Map;

/** What a table's differences have in common. */
public record Diagnosis(Map<String, Long> changesByColumn) {
    public static final Diagnosis NONE = new Diagnosis(Map.of());
}
