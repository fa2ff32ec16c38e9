package io.syncdiff.schema.structure;

import io.syncdiff.mysql.Instance;

/** A source schema that is selected whole, and the target schema that should be its copy. */
public record SchemaMatch(Instance source, String sourceSchema, String targetSchema) {}
