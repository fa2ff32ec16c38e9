package io.syncdiff.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** One direction of a long wire: everything arrives late, but much can be under way at once. */
final class DelayLine {
    private static final int PARCELS_UNDER_WAY = 512;
    private static final Parcel END = new Parcel(new byte[0], 0);

    private final BlockingQueue<Parcel> underWay = new ArrayBlockingQueue<>(PARCELS_UNDER_WAY);

    @SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
    private record Parcel(byte[] bytes, long dueNanos) {}

    void send(byte[] bytes, Duration delay) throws InterruptedException {
        if (bytes.length > 0) underWay.put(new Parcel(bytes, System.nanoTime() + delay.toNanos()));
    }

    /** Ends {@link #deliverTo} after all that was sent before. */
    void finish() throws InterruptedException {
        underWay.put(END);
    }

    /** Frees whoever waits at either end of a line that has been cut. */
    void discard() {
        underWay.clear();
        underWay.offer(END);
    }

    void deliverTo(OutputStream out) throws IOException, InterruptedException {
        for (Parcel parcel = underWay.take(); parcel.bytes().length > 0; parcel = underWay.take()) {
            TimeUnit.NANOSECONDS.sleep(parcel.dueNanos() - System.nanoTime());
            out.write(parcel.bytes());
        }
    }
}
