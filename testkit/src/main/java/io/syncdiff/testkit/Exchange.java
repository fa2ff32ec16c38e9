package io.syncdiff.testkit;

/** One statement on its way through a {@link FaultProxy}, and what is to become of its reply. */
public final class Exchange {
    private final long connectionId;
    private String sql;
    private long replyAllowance = Long.MAX_VALUE;
    private boolean stalls;

    Exchange(long connectionId, String sql) {
        this.connectionId = connectionId;
        this.sql = sql;
    }

    /** The server's id of the connection, as {@code KILL} takes it. */
    public long connectionId() {
        return connectionId;
    }

    /** The statement as the server will get it, unless a later rule rewrites it. */
    public String sql() {
        return sql;
    }

    /** Sends the server another statement in place of this one. */
    public void rewrite(String replacement) {
        sql = replacement;
    }

    void breakReplyAfter(long bytes, boolean stall) {
        replyAllowance = bytes;
        stalls = stall;
    }

    /** How many of the next bytes of the reply may pass. */
    int admit(int bytes) {
        int admitted = (int) Math.min(bytes, replyAllowance);
        replyAllowance -= admitted;
        return admitted;
    }

    boolean stalls() {
        return stalls;
    }
}
