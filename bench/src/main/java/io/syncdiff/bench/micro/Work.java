package io.syncdiff.bench.micro;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What a benchmark got through on one side, which JMH reports per second. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.OPERATIONS)
public class Work {
    public long rows;
    public double megabytes;

    @Setup(Level.Iteration)
    public void reset() {
        rows = 0;
        megabytes = 0;
    }

    void add(long moreRows, long bytes) {
        rows += moreRows;
        megabytes += bytes / 1e6;
    }
}
