package io.syncdiff.core;

import io.syncdiff.core.pairing.FilterRule;
import io.syncdiff.model.Finding;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;

/** The findings that the user has accepted. Its text is the same in every run, so a checkpoint can be tied to it. */
record Acceptance(List<Entry> entries) implements Predicate<Finding>, Serializable {
    Acceptance {
        entries = List.copyOf(entries);
    }

    @Override
    public boolean test(Finding finding) {
        return entries.stream()
                .anyMatch(entry -> entry.kind() == finding.kind()
                        && entry.objects().matches(finding.object())
                        && (entry.subject().isEmpty() || entry.subject().equalsIgnoreCase(finding.subject())));
    }

    /** An empty subject stands for any. */
    record Entry(Finding.Kind kind, FilterRule objects, String subject) implements Serializable {}
}
