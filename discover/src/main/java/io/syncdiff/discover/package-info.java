/**
 * Writes a configuration from what the servers hold, or from a file in an older layout. It reads catalogs, and a few rows
 * of tables that have origin columns. Besides the servers it speaks only to a model endpoint that the caller names.
 */
@NullMarked
package io.syncdiff.discover;

import org.jspecify.annotations.NullMarked;
