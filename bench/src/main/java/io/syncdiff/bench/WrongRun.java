package io.syncdiff.bench;

/** A run whose time means nothing, because it failed, overran or gave a wrong answer. */
final class WrongRun extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongRun(String reason) {
        super(reason);
    }
}
