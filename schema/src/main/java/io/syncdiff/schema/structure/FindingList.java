package io.syncdiff.schema.structure;

import io.syncdiff.model.Finding;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects findings, each once however many shards give rise to it. */
final class FindingList {
    private final Map<List<Object>, Finding> findings = new LinkedHashMap<>();

    void add(Kind kind, TableName object, String subject, String message, @Nullable String remedy) {
        findings.putIfAbsent(
                List.of(kind, object, Identifier.fold(subject)), Finding.of(kind, object, subject, message, remedy));
    }

    List<Finding> toList() {
        return List.copyOf(findings.values());
    }
}
