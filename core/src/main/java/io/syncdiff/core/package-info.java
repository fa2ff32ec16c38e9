/** The library's entry point: {@link io.syncdiff.core.Diff} and its settings. Prints nothing and never exits. */
@NullMarked
package io.syncdiff.core;

import org.jspecify.annotations.NullMarked;
