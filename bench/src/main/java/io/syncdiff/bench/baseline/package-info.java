/**
 * The yardstick: a program that sends the statements that sync-diff-inspector sends to MySQL, with its threads and its
 * chunk sizes, and writes its fix files. Uses JDBC and Guava only, and none of syncdiff.
 */
@NullMarked
package io.syncdiff.bench.baseline;

import org.jspecify.annotations.NullMarked;
