package io.syncdiff.live.stream;

/**
 * An event as it is logged, without its checksum.
 *
 * @param seconds when its statement began
 * @param server the {@code server_id} of the server that first ran it
 * @param end where it ends in its file, modulo 2<sup>32</sup>; 0 if it is in none
 */
record RawEvent(long seconds, int type, long server, long end, int flags, Bytes body) {
    static final int HEADER_SIZE = 19;

    // The library's enum lacks some of the numbers, and reads them all as UNKNOWN.
    static final int QUERY = 2;
    static final int STOP = 3;
    static final int ROTATE = 4;
    static final int INTVAR = 5;
    static final int APPEND_BLOCK = 9;
    static final int DELETE_FILE = 11;
    static final int RAND = 13;
    static final int USER_VAR = 14;
    static final int FORMAT_DESCRIPTION = 15;
    static final int XID = 16;
    static final int BEGIN_LOAD_QUERY = 17;
    static final int EXECUTE_LOAD_QUERY = 18;
    static final int TABLE_MAP = 19;
    static final int WRITE_ROWS_V1 = 23;
    static final int UPDATE_ROWS_V1 = 24;
    static final int DELETE_ROWS_V1 = 25;
    static final int INCIDENT = 26;
    static final int HEARTBEAT = 27;
    static final int ROWS_QUERY = 29;
    static final int WRITE_ROWS = 30;
    static final int UPDATE_ROWS = 31;
    static final int DELETE_ROWS = 32;
    static final int GTID = 33;
    static final int ANONYMOUS_GTID = 34;
    static final int PREVIOUS_GTIDS = 35;
    static final int TRANSACTION_CONTEXT = 36;
    static final int VIEW_CHANGE = 37;
    static final int XA_PREPARE = 38;
    static final int PARTIAL_UPDATE_ROWS = 39;
    static final int TRANSACTION_PAYLOAD = 40;
    static final int GTID_TAGGED = 42;
    static final int MARIA_ANNOTATE_ROWS = 160;
    static final int MARIA_CHECKPOINT = 161;
    static final int MARIA_GTID = 162;
    static final int MARIA_GTID_LIST = 163;
    static final int MARIA_START_ENCRYPTION = 164;
    static final int MARIA_FIRST_COMPRESSED = 165;
    static final int MARIA_LAST_COMPRESSED = 171;

    private static final int IGNORABLE_FLAG = 0x80;

    static RawEvent of(byte[] array, int start, int end) {
        Bytes bytes = new Bytes(array, start, end);
        long seconds = bytes.number(4);
        int type = bytes.oneByte();
        long server = bytes.number(4);
        bytes.skip(4);
        return new RawEvent(seconds, type, server, bytes.number(4), (int) bytes.number(2), bytes);
    }

    /** Whether the server says that a reader who does not know this type may pass over it. */
    boolean isIgnorable() {
        return (flags & IGNORABLE_FLAG) != 0;
    }
}
