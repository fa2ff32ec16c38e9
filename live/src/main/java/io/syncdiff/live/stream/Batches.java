package io.syncdiff.live.stream;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Gathers events into batches of a bounded size. */
final class Batches {
    private final int maxBytes;
    private final Queue<List<ChangeEvent>> ready = new ArrayDeque<>();
    private final List<ChangeEvent> open = new ArrayList<>();
    private long bytes;

    Batches(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    void add(ChangeEvent event) {
        open.add(event);
    }

    /** Adds an event that took so many bytes in the log. One that is too large for any batch travels alone. */
    void add(ChangeEvent event, int size) {
        if (bytes + size > maxBytes) {
            flush();
        }
        open.add(event);
        bytes += size;
        if (bytes > maxBytes) {
            flush();
        }
    }

    void flush() {
        if (!open.isEmpty()) {
            ready.add(List.copyOf(open));
        }
        open.clear();
        bytes = 0;
    }

    /** Whether every finished batch has been taken. */
    boolean isDrained() {
        return ready.isEmpty();
    }

    @Nullable
    List<ChangeEvent> poll() {
        return ready.poll();
    }
}
