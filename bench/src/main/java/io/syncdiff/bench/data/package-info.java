/** The benchmarks' tables. Every value is a function of its row's number, and the servers compute it. */
@NullMarked
package io.syncdiff.bench.data;

import org.jspecify.annotations.NullMarked;
