/**
 * The comparison itself: planning, scheduling, narrowing and the row merge. Internal: other syncdiff modules use it,
 * programs do not. Starts threads, and writes files only under a run's output folder and the temporary folder.
 */
@NullMarked
package io.syncdiff.core.engine;

import org.jspecify.annotations.NullMarked;
