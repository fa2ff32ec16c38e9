package io.syncdiff.live;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.RowDifference;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells the listener what happens, one call at a time, and keeps the notes for the result. Thread-safe. */
final class Voice {
    private static final int MAX_NOTES = 100;

    private final LiveListener listener;
    private final Set<String> notes = new LinkedHashSet<>();

    Voice(LiveListener listener) {
        this.listener = listener;
    }

    /** Something that matters now, and also to whoever reads the result. */
    synchronized void note(String message) {
        if (notes.size() < MAX_NOTES) {
            notes.add(message);
        }
        notice(message);
    }

    void notice(String message) {
        tell(() -> listener.notice(message));
    }

    void status(LiveStatus status) {
        tell(() -> listener.status(status));
    }

    void confirmed(RowDifference difference) {
        tell(() -> listener.confirmed(difference));
    }

    synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    private synchronized void tell(Runnable call) {
        try {
            call.run();
        } catch (DiffException e) {
            throw new IllegalStateException("A live listener failed, which is no fault of a server.", e);
        }
    }
}
