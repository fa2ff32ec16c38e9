/**
 * End-to-end benchmarks: starts servers, loads them, times whole processes and prints Markdown. {@code bin/bench} runs
 * {@link io.syncdiff.bench.Bench}.
 */
@NullMarked
package io.syncdiff.bench;

import org.jspecify.annotations.NullMarked;
