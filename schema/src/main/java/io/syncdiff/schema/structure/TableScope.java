package io.syncdiff.schema.structure;

import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.TableName;
import io.syncdiff.schema.sql.Dialect;
import org.jspecify.annotations.Nullable;

/** What the comparisons of one table's columns, indexes and constraints share. */
record TableScope(
        TableName name,
        Shards shards,
        Definition target,
        Dialect dialect,
        TableRemedies remedies,
        FindingList findings) {

    void add(Kind kind, String subject, String message, @Nullable String remedy) {
        findings.add(kind, name, subject, message, remedy);
    }

    void note(Kind kind, String subject, String message) {
        add(kind, subject, message, null);
    }
}
