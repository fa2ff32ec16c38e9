package io.syncdiff.live.stream;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A MySQL GTID set, with or without tags. */
public final class MySqlGtids implements Position {
    /** Half-open ranges of transaction numbers by {@code uuid} or {@code uuid:tag}. Never changed. */
    private final NavigableMap<String, RangeSet<Long>> numbers;

    private MySqlGtids(NavigableMap<String, RangeSet<Long>> numbers) {
        this.numbers = numbers;
    }

    static MySqlGtids parse(String text) {
        NavigableMap<String, RangeSet<Long>> numbers = new TreeMap<>();
        for (String entry : Splitter.on(',').trimResults().omitEmptyStrings().split(text.toLowerCase(Locale.ROOT))) {
            List<String> parts = Splitter.on(':').trimResults().splitToList(entry);
            String uuid = parts.get(0);
            checkArgument(uuid.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"), "not a UUID");
            checkArgument(parts.size() > 1 && !isTag(parts.get(parts.size() - 1)), "no transaction numbers");
            String origin = uuid;
            for (String part : parts.subList(1, parts.size())) {
                if (isTag(part)) {
                    origin = uuid + ":" + part;
                    continue;
                }
                int dash = part.indexOf('-');
                long first = Long.parseLong(dash < 0 ? part : part.substring(0, dash));
                long last = Long.parseLong(part.substring(dash + 1));
                checkArgument(first > 0 && last >= first, "not a range of transaction numbers");
                numbers.computeIfAbsent(origin, _origin -> TreeRangeSet.create())
                        .add(Range.closedOpen(first, last + 1));
            }
        }
        return new MySqlGtids(numbers);
    }

    private static boolean isTag(String part) {
        return part.matches("[a-z_][a-z0-9_]{0,31}");
    }

    /** This set and one more transaction of {@code uuid} or {@code uuid:tag}. */
    MySqlGtids with(String origin, long number) {
        RangeSet<Long> grown = TreeRangeSet.create(numbers.getOrDefault(origin, ImmutableRangeSet.of()));
        grown.add(Range.closedOpen(number, number + 1));
        NavigableMap<String, RangeSet<Long>> copy = new TreeMap<>(numbers);
        copy.put(origin, grown);
        return new MySqlGtids(copy);
    }

    boolean isEmpty() {
        return numbers.isEmpty();
    }

    /** Whether both sets hold transactions of one server. */
    boolean sharesOriginWith(MySqlGtids other) {
        return numbers.keySet().stream().anyMatch(other.numbers::containsKey);
    }

    @Override
    public boolean includes(Position other) {
        if (!(other instanceof MySqlGtids that)) {
            return false;
        }
        for (Map.Entry<String, RangeSet<Long>> entry : that.numbers.entrySet()) {
            if (!numbers.getOrDefault(entry.getKey(), ImmutableRangeSet.of()).enclosesAll(entry.getValue())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MySqlGtids that && numbers.equals(that.numbers);
    }

    @Override
    public int hashCode() {
        return numbers.hashCode();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",");
        numbers.forEach((origin, ranges) -> {
            StringBuilder entry = new StringBuilder(origin);
            for (Range<Long> range : ranges.asRanges()) {
                long last = range.upperEndpoint() - 1;
                entry.append(':').append(range.lowerEndpoint()).append(last == range.lowerEndpoint() ? "" : "-" + last);
            }
            text.add(entry);
        });
        return text.toString();
    }
}
