/** Compares definitions and writes the DDL that would mend them. Internal; reads catalogs and changes nothing. */
@NullMarked
package io.syncdiff.schema.structure;

import org.jspecify.annotations.NullMarked;
