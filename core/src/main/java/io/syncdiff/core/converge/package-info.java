/** Runs comparisons in rounds until a target has caught up. Internal. It reaches the servers only through runs. */
@NullMarked
package io.syncdiff.core.converge;

import org.jspecify.annotations.NullMarked;
