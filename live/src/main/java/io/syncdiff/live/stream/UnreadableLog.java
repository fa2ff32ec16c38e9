package io.syncdiff.live.stream;

/** The log holds something that cannot be delivered truthfully. The message says what, and how to avoid it. */
final class UnreadableLog extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableLog(String message) {
        super(message);
    }
}
