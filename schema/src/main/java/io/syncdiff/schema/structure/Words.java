package io.syncdiff.schema.structure;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Phrases in the messages of findings. */
final class Words {
    private static final int LISTED = 3;

    private Words() {}

    /** The first few, and how many more there are. */
    static String some(Collection<?> things) {
        String first = things.stream().limit(LISTED).map(String::valueOf).collect(joining(", "));
        return things.size() > LISTED ? first + " and " + (things.size() - LISTED) + " more" : first;
    }

    static String sides(String what, Object source, Object target) {
        return "%s is %s on the source and %s on the target".formatted(what, source, target);
    }
}
