package io.syncdiff.live.stream;

/** A byte offset in one of a server's log files. It means nothing on another server. */
public record FileOffset(String file, long offset) implements Position {
    /** Where the first event of a file starts. */
    static final long FIRST = 4;

    public FileOffset {
        int dot = file.lastIndexOf('.');
        if (dot < 1 || number(file) < 0 || offset < FIRST) {
            throw new IllegalArgumentException("not a numbered log file and an offset of at least 4");
        }
    }

    @Override
    public boolean includes(Position other) {
        if (!(other instanceof FileOffset that)) {
            return false;
        }
        if (file.equals(that.file)) {
            return offset >= that.offset;
        }
        return file.regionMatches(0, that.file, 0, file.lastIndexOf('.') + 1) && number(file) > number(that.file);
    }

    private static long number(String file) {
        return Long.parseLong(file, file.lastIndexOf('.') + 1, file.length(), 10);
    }

    @Override
    public String toString() {
        return file + ":" + offset;
    }
}
