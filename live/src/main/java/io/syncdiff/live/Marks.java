package io.syncdiff.live;

/**
 * What was true just before some reads, as epochs of the {@link Timeline}.
 *
 * @param visible readers see all changes up to here
 * @param readable visible, and the target has had its chance to apply them, so that an equal read counts
 * @param applied visible, and the target has applied them or the grace period is over, so that a different read counts
 */
record Marks(int visible, int readable, int applied) {}
