/**
 * Checks one chunk: digests, narrowing, the row merge and the second read of what differs. Internal. Speaks to the
 * servers through the mysql module, and touches no files but spools.
 */
@NullMarked
package io.syncdiff.core.check;

import org.jspecify.annotations.NullMarked;
