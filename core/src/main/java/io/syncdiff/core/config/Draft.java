package io.syncdiff.core.config;

import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** An immutable value that is being put together from keys. */
final class Draft<T> {
    private T value;

    Draft(T first) {
        value = first;
    }

    /** A receiver for a key's value, which changes the draft with it. */
    <V> Consumer<V> set(BiFunction<T, V, T> change) {
        return given -> value = change.apply(value, given);
    }

    void update(UnaryOperator<T> change) {
        value = change.apply(value);
    }

    T value() {
        return value;
    }
}
