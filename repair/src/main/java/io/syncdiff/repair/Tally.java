package io.syncdiff.repair;

import com.google.common.base.Ascii;
import io.syncdiff.model.Printable;
import java.util.function.Consumer;

/** Counts what becomes of one file's rows. */
final class Tally {
    static final String UNMATCHED = "the guard matched nothing: the row is mended already, or was written since";
    private static final int LONGEST_EXCERPT = 200;

    private final FixFile file;
    private final Consumer<Skipped> listener;
    private long mended;
    private long skipped;

    Tally(FixFile file, Consumer<Skipped> listener) {
        this.file = file;
        this.listener = listener;
    }

    void mended(long rows) {
        mended += rows;
    }

    void skipped(Step.Line line, long rows, String reason) {
        skipped += rows;
        String excerpt = Printable.of(Ascii.truncate(line.text(), LONGEST_EXCERPT, "..."));
        listener.accept(new Skipped(file.table(), file.action(), file.path(), line.number(), rows, reason, excerpt));
    }

    Applied.Outcome outcome(String refusal) {
        return new Applied.Outcome(file, mended, skipped, refusal);
    }
}
