package io.syncdiff.core.config;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time such as {@code 500ms}, {@code 90s} or {@code 1h30m}. A bare number is seconds. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("\\G(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h|d) ?");
    private static final Map<String, Integer> MILLIS =
            Map.of("ms", 1, "s", 1_000, "m", 60_000, "h", 3_600_000, "d", 86_400_000);
    private static final double MAX_MILLIS = 3_650 * 86_400_000.0;

    private Durations() {}

    /** The duration, to the millisecond. */
    public static Duration parse(String text) {
        String parts = text.strip().replaceFirst("^[\\d.]+$", "$0s");
        Matcher part = PART.matcher(parts);
        double millis = 0;
        int end = 0;
        while (part.find()) {
            millis += Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 0);
            end = part.end();
        }
        ConfigException.require(
                end > 0 && end == parts.length() && millis <= MAX_MILLIS,
                "\"" + text + "\" is not a length of time such as 500ms, 30s, 10m or 1h30m, of at most ten years.");
        return Duration.ofMillis((long) Math.ceil(millis));
    }
}
