/** Small programs that use the public API alone. Each takes a source URL and a target URL. */
@NullMarked
package io.syncdiff.examples;

import org.jspecify.annotations.NullMarked;
