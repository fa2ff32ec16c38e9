/** Reads and writes the SQL of definitions, and tells spelling from meaning. Internal; no I/O. */
@NullMarked
package io.syncdiff.schema.sql;

import org.jspecify.annotations.NullMarked;
