package io.syncdiff.discover;

import com.google.common.base.Strings;
import io.syncdiff.core.pairing.NamePattern;
import java.util.List;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Route patterns that match some names, from the most readable to the narrowest.
 *
 * @param prefix what all that they match starts with
 */
record Patterns(String prefix, List<String> candidates) {
    private static final int LONGEST = 1_000;
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** The names must differ in their suffixes alone. */
    static Patterns of(SortedSet<String> names) {
        if (names.size() == 1) {
            return new Patterns(names.first(), List.of(NamePattern.escapeForRoute(names.first())));
        }
        String common = Strings.commonPrefix(names.first(), names.last());
        Matcher number = DIGITS.matcher(common);
        int root = Math.min(common.length(), Names.root(names.first()).length());
        String prefix = number.find(root) ? common.substring(0, number.start()) : common;
        List<String> rests = names.stream()
                .map(name -> quote(name.substring(prefix.length())))
                .toList();
        return new Patterns(
                prefix,
                Stream.of(
                                NamePattern.escapeForRoute(prefix) + "[0-9]*",
                                regex(prefix, rests, digits -> "[0-9]+"),
                                regex(
                                        prefix,
                                        rests,
                                        digits -> "[0-9]{" + digits.group().length() + "}"),
                                regex(prefix, rests, MatchResult::group))
                        .filter(pattern -> pattern.length() <= LONGEST)
                        .toList());
    }

    /** An RE2 expression for just this text. */
    static String quote(String text) {
        return com.google.re2j.Pattern.quote(text);
    }

    private static String regex(String prefix, List<String> rests, Function<MatchResult, String> digits) {
        List<String> forms = rests.stream()
                .map(rest -> DIGITS.matcher(rest).replaceAll(digits))
                .distinct()
                .toList();
        return "~^" + quote(prefix) + (forms.size() == 1 ? forms.get(0) : "(" + String.join("|", forms) + ")") + "$";
    }
}
