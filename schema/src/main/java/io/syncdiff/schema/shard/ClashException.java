package io.syncdiff.schema.shard;

/** Two definitions have no common upper bound. The public API turns this into a value. */
final class ClashException extends Exception {
    private static final long serialVersionUID = 1;

    final String column;
    final String reason;

    ClashException(String column, String reason) {
        super(reason, null, false, false);
        this.column = column;
        this.reason = reason;
    }
}
