/** Holds more records than fit in memory. Touches only temporary files, which it unlinks as it opens them. */
@NullMarked
package io.syncdiff.spill;

import org.jspecify.annotations.NullMarked;
