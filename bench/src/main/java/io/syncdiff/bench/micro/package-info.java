/** JMH benchmarks. {@code bin/bench micro} starts their servers and runs them. */
@NullMarked
package io.syncdiff.bench.micro;

import org.jspecify.annotations.NullMarked;
