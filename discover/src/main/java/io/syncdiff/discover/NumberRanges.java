package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** md-toolkit's {@code db_[8-15]}: the numbers from 8 to 15, with or without leading zeros, and not a class of characters. */
final class NumberRanges {
    private static final Pattern RANGE = Pattern.compile("\\[(\\d{1,12})-(\\d{1,12})]");

    private NumberRanges() {}

    /** The route's pattern that means the same. One without a range stays as it is. */
    static String toRoutePattern(String pattern) {
        Matcher range = RANGE.matcher(pattern);
        StringBuilder regex = new StringBuilder("~^");
        int at = 0;
        while (!pattern.startsWith("~") && range.find()) {
            long low = Long.parseLong(range.group(1));
            long high = Long.parseLong(range.group(2));
            require(low <= high, "In " + pattern + ", the range runs backwards. Put the smaller number first.");
            regex.append(glob(pattern.substring(at, range.start()))).append(numbers(low, high));
            at = range.end();
        }
        return at == 0 ? pattern : regex + glob(pattern.substring(at)) + "$";
    }

    private static String glob(String text) {
        return Patterns.quote(text).replace("\\*", ".*").replace("\\?", ".");
    }

    /** Covers the range with blocks such as 2[3-7][0-9], each as wide as its start allows. */
    private static String numbers(long low, long high) {
        List<String> blocks = new ArrayList<>();
        long from = low;
        while (from <= high) {
            long step = 1;
            String free = "";
            while (from > 0 && from % (step * 10) == 0 && from + step * 10 - 1 <= high) {
                step *= 10;
                free += "[0-9]";
            }
            long first = from / step % 10;
            long last = Math.min(9, first + (high - from + 1) / step - 1);
            long lead = from / step / 10;
            blocks.add((lead == 0 ? "" : Long.toString(lead))
                    + (first == last ? Long.toString(first) : "[" + first + "-" + last + "]")
                    + free);
            from += (last - first + 1) * step;
        }
        return "0*(" + String.join("|", blocks) + ")";
    }
}
