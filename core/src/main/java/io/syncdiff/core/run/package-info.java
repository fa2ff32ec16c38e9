/**
 * One run from start to result: scheduling, load control, the checkpoint and the output folder. Internal. Starts threads,
 * and writes only under the output folder.
 */
@NullMarked
package io.syncdiff.core.run;

import org.jspecify.annotations.NullMarked;
