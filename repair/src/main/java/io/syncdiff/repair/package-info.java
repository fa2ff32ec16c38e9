/**
 * Turns row differences into ordered, guarded statements in fix files, and applies such files. Writing them only reads
 * the target.
 */
@NullMarked
package io.syncdiff.repair;

import org.jspecify.annotations.NullMarked;
