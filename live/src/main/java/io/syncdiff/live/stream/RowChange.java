package io.syncdiff.live.stream;

import org.jspecify.annotations.Nullable;

/** One row before and after a change. An insert has no {@code before}, and a delete no {@code after}. */
public record RowChange(@Nullable RowImage before, @Nullable RowImage after) {}
