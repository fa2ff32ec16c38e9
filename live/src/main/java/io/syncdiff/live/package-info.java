/**
 * Verifies a target while its source is written and replication lags; start at {@link io.syncdiff.live.LiveDiff}. Reads
 * rows only through the engine. Starts threads, and writes files only under the output folder and the temporary folder.
 */
@NullMarked
package io.syncdiff.live;

import org.jspecify.annotations.NullMarked;
