package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Cause.Pattern;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.ValueKind;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The accidents that happen to dates and times. */
final class TimePatterns {
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long NOT_A_DATE = Long.MIN_VALUE;

    /** Rows that were written together and then updated together share an odd shift by chance. */
    private static final int ROWS_FOR_ODD_SHIFT = 5;

    private static final Clue TIME_OF_DAY = Clue.ifRepeated(Pattern.LOST_PRECISION, "the time of day was dropped");
    private static final Clue FRACTION = Clue.certain(Pattern.LOST_PRECISION, "fewer fractional seconds");

    private TimePatterns() {}

    static @Nullable Clue explain(ComparedColumn column, byte[] sourceBytes, byte[] targetBytes) {
        long source = micros(column.kind(), sourceBytes);
        long target = micros(column.kind(), targetBytes);
        if (source == NOT_A_DATE || target == NOT_A_DATE || source == target) {
            return null;
        }
        long shift = target - source;
        for (long unit = 10; unit <= SECOND; unit *= 10) {
            // Rounded to the nearest, or cut off, which moves a negative TIME upward.
            boolean cut = (column.kind() == ValueKind.TIME && source < 0) ? shift > 0 : shift < 0;
            if (target % unit == 0 && Math.abs(shift) <= (cut ? unit - 1 : unit / 2)) {
                return FRACTION;
            }
        }
        boolean likeZone = shift % (15 * MINUTE) == 0 && Math.abs(shift) <= 26 * HOUR;
        boolean toMidnight = column.kind() == ValueKind.DATETIME && target % DAY == 0 && shift < 0 && shift > -DAY;
        if (toMidnight && (!likeZone || column.target().type().name().equals("date"))) {
            return TIME_OF_DAY;
        }
        String detail = "the target is " + inWords(Math.abs(shift)) + (shift > 0 ? " later" : " earlier");
        return new Clue(Pattern.TIME_SHIFT, detail, likeZone ? 2 : ROWS_FOR_ODD_SHIFT);
    }

    private static String inWords(long micros) {
        StringJoiner words = new StringJoiner(" ");
        long[] amounts = {micros / DAY, micros % DAY / HOUR, micros % HOUR / MINUTE, micros % MINUTE / SECOND};
        String[] units = {" d", " h", " min", " s"};
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] > 0) {
                words.add(amounts[i] + units[i]);
            }
        }
        return micros % SECOND == 0
                ? words.toString()
                : words.add(micros % SECOND + " µs").toString();
    }

    /** Microseconds since 1970, or since midnight for TIME. Dates with zero parts have no place on that line. */
    private static long micros(ValueKind kind, byte[] text) {
        // Year, month, day, hour, minute, second, fraction.
        int[] fields = new int[7];
        int field = kind == ValueKind.TIME ? 3 : 0;
        boolean negative = text.length > 0 && text[0] == '-';
        int fractionUnit = (int) SECOND;
        for (int i = negative ? 1 : 0; i < text.length && field < fields.length; i++) {
            int digit = text[i] - '0';
            if (digit < 0 || digit > 9) {
                field++;
            } else if (field == 6) {
                fractionUnit /= 10;
                fields[field] += digit * fractionUnit;
            } else {
                fields[field] = fields[field] * 10 + digit;
            }
        }
        long time = fields[3] * HOUR + fields[4] * MINUTE + fields[5] * SECOND + fields[6];
        if (kind == ValueKind.TIME) {
            return negative ? -time : time;
        }
        int month = fields[1];
        int day = fields[2];
        if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(fields[0]))) {
            return NOT_A_DATE;
        }
        return LocalDate.of(fields[0], month, day).toEpochDay() * DAY + time;
    }
}
