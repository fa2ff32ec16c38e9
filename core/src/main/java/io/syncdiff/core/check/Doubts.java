package io.syncdiff.core.check;

import io.syncdiff.model.Row;
import org.jspecify.annotations.Nullable;

/** Hears of rows that did not simply match, whether or not they turn out to be differences. */
public interface Doubts {
    /** What the first read saw under one identity that does not match, before it is read again. Null is no row. */
    default void suspected(@Nullable Row source, @Nullable Row target) {}

    /** A row that was written while it was compared. It may be reported more than once. */
    default void unsettled(Row row) {}
}
