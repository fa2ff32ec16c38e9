package io.syncdiff.bench.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.zip.CRC32;

/**
 * How the target departs from the source. Of the rows that a hash picks, half are changed, a quarter are missing and a
 * quarter have an extra row beside them.
 *
 * @param oneIn one row in this many is picked; 0 picks none
 * @param targetEmpty every row is missing instead
 */
public record Drift(int oneIn, boolean targetEmpty) {
    public static final Drift NONE = oneIn(0);
    public static final Drift ALL_MISSING = new Drift(0, true);

    private static final int FATES = 4;
    private static final int MISSING = 2;
    private static final int EXTRA = 3;

    /** One row in so many differs. */
    public static Drift oneIn(int rows) {
        return new Drift(rows, false);
    }

    String suffix() {
        if (targetEmpty) return "_empty";
        return oneIn == 0 ? "" : "_drift" + oneIn;
    }

    /** Conditions on the row's index {@code i}. */
    String isChanged() {
        return hasFate("< " + MISSING);
    }

    String isMissing() {
        return targetEmpty ? "TRUE" : hasFate("= " + MISSING);
    }

    String hasExtra() {
        return hasFate("= " + EXTRA);
    }

    private String hasFate(String test) {
        if (oneIn == 0) return "FALSE";
        return "(CRC32(i) MOD %1$d = 0 AND CRC32(i) DIV %1$d MOD %2$d %3$s)".formatted(oneIn, FATES, test);
    }

    /** What a comparison must find, worked out without the servers. */
    Differences planted(long rows) {
        if (targetEmpty) return new Differences(rows, 0, 0);
        long[] fates = new long[FATES];
        CRC32 crc = new CRC32();
        for (long i = 0; oneIn > 0 && i < rows; i++) {
            crc.reset();
            crc.update(Long.toString(i).getBytes(US_ASCII));
            if (crc.getValue() % oneIn == 0) fates[(int) (crc.getValue() / oneIn % FATES)]++;
        }
        return new Differences(fates[MISSING], fates[EXTRA], fates[0] + fates[1]);
    }
}
