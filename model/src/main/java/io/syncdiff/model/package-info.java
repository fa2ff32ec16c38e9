/** Immutable values that every module shares. Opens no connections, files or threads. */
@NullMarked
package io.syncdiff.model;

import org.jspecify.annotations.NullMarked;
