package io.syncdiff.live.stream;

import org.jspecify.annotations.Nullable;

/**
 * One place in a log, in both of its spellings.
 *
 * @param gtids null if the server has no GTIDs, or the stream was started at a file and offset
 */
public record Bookmark(FileOffset file, @Nullable Position gtids) {
    /** The spelling to save: GTIDs where they are known, since they outlast a change of server. */
    public Position position() {
        return gtids == null ? file : gtids;
    }

    /** Whether this place is at or after a position of either kind. */
    public boolean includes(Position other) {
        return file.includes(other) || (gtids != null && gtids.includes(other));
    }

    /** Whether this place is at or before a position of either kind. */
    public boolean isWithin(Position other) {
        return other.includes(file) || (gtids != null && other.includes(gtids));
    }
}
