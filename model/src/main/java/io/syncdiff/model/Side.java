package io.syncdiff.model;

/** One of the two things compared. Repairs move the target toward the source. */
public enum Side {
    SOURCE,
    TARGET
}
