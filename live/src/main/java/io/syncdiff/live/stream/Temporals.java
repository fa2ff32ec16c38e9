package io.syncdiff.live.stream;

import com.google.common.base.Strings;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Logged dates and times as the text that {@code SELECT} gives. No Java type holds zero dates or 838 hours. */
final class Temporals {
    private Temporals() {}

    static String decode(Storage storage, byte[] event, int start) {
        int scale = storage.scale();
        int fractionSize = (scale + 1) / 2;
        int wholeSize = storage.size() - fractionSize;
        long little = Bytes.littleEndian(event, start, wholeSize);
        long big = Bytes.bigEndian(event, start, wholeSize);
        String fraction = fraction(Bytes.bigEndian(event, start + wholeSize, fractionSize), scale);
        return switch (storage.type()) {
            case DATE -> date(little >> 9, little >> 5 & 15, little & 31);
            case DATETIME_V2 -> {
                long months = big >> 22 & 0x1FFFF;
                yield date(months / 13, months % 13, big >> 17 & 31) + ' ' + packedClock(big & 0x1FFFF) + fraction;
            }
            case TIMESTAMP_V2 -> utc(big) + fraction;
            case TIME_V2 -> {
                // The whole and the fraction are one number, offset so that negative times sort first.
                int size = storage.size();
                long signed = Bytes.bigEndian(event, start, size) - (1L << (8 * size - 1));
                long span = Math.abs(signed);
                int bits = 8 * fractionSize;
                yield (signed < 0 ? "-" : "") + packedClock(span >> bits) + fraction(span & ((1L << bits) - 1), scale);
            }
            // The rest are the formats of tables made before MySQL 5.6 and MariaDB 10.1.
            case TIMESTAMP -> utc(little);
            case DATETIME -> {
                long day = little / 1_000_000;
                yield date(day / 10_000, day / 100 % 100, day % 100) + ' ' + decimalClock(little % 1_000_000);
            }
            default -> {
                long signed = little << 40 >> 40;
                yield (signed < 0 ? "-" : "") + decimalClock(Math.abs(signed));
            }
        };
    }

    static String date(long year, long month, long day) {
        return digits(year, 4) + '-' + digits(month, 2) + '-' + digits(day, 2);
    }

    static String clock(long hours, long minutes, long seconds) {
        return digits(hours, 2) + ':' + digits(minutes, 2) + ':' + digits(seconds, 2);
    }

    /** Each stored byte holds two digits. */
    static String fraction(long stored, int scale) {
        return scale == 0 ? "" : '.' + digits(stored, scale + scale % 2).substring(0, scale);
    }

    private static String packedClock(long packed) {
        return clock(packed >> 12, packed >> 6 & 63, packed & 63);
    }

    private static String decimalClock(long number) {
        return clock(number / 10_000, number / 100 % 100, number % 100);
    }

    private static String utc(long seconds) {
        if (seconds == 0) {
            return "0000-00-00 00:00:00";
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        return date(time.getYear(), time.getMonthValue(), time.getDayOfMonth())
                + ' '
                + clock(time.getHour(), time.getMinute(), time.getSecond());
    }

    private static String digits(long number, int width) {
        return Strings.padStart(Long.toString(number), width, '0');
    }
}
