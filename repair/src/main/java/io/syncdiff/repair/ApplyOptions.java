package io.syncdiff.repair;

import java.util.function.Consumer;

/**
 * How fix files are applied. Start from {@link #DEFAULT}.
 *
 * @param dryRun whether guards and privileges are only checked, and nothing is written
 * @param fireTriggers whether repairs may fire the target's triggers, as those in the review folder do
 * @param anyServer whether the files may go to another server than the one that was compared, such as its primary
 * @param listener hears of each repair that is passed over, on the thread that applies
 */
public record ApplyOptions(boolean dryRun, boolean fireTriggers, boolean anyServer, Consumer<Skipped> listener) {
    /** Writes, fires no trigger, and insists on the server that was compared. */
    public static final ApplyOptions DEFAULT = new ApplyOptions(false, false, false, skipped -> {});

    public ApplyOptions withDryRun(boolean on) {
        return new ApplyOptions(on, fireTriggers, anyServer, listener);
    }

    public ApplyOptions withFireTriggers(boolean on) {
        return new ApplyOptions(dryRun, on, anyServer, listener);
    }

    public ApplyOptions withAnyServer(boolean on) {
        return new ApplyOptions(dryRun, fireTriggers, on, listener);
    }

    public ApplyOptions withListener(Consumer<Skipped> other) {
        return new ApplyOptions(dryRun, fireTriggers, anyServer, other);
    }
}
