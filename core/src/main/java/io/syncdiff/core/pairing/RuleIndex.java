package io.syncdiff.core.pairing;

import io.syncdiff.core.config.ConfigException;
import io.syncdiff.model.TableName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the rules that match a table without trying them all: a rule is filed under the plain text that its two patterns
 * start with. Only the rules that share those prefixes are tried one by one, so only their number is limited.
 */
final class RuleIndex<T> {
    private static final int MAX_WITH_ONE_PREFIX = 2_000;

    private final ByPrefix<ByPrefix<List<Entry<T>>>> schemas = new ByPrefix<>();
    private int size;

    void add(NamePattern schema, NamePattern table, T rule) {
        List<Entry<T>> entries = schemas.file(schema, ByPrefix::new).file(table, ArrayList::new);
        entries.add(new Entry<>(size++, schema, table, rule));
        ConfigException.require(
                entries.size() <= MAX_WITH_ONE_PREFIX,
                "More than 2,000 rules are regular expressions or have the same text before their first wildcard."
                        + " Use fewer, or start them with the names' own first letters.");
    }

    /** The rules that match, in the order in which they were added. */
    List<T> matching(TableName name) {
        List<Entry<T>> found = new ArrayList<>();
        schemas.visit(
                name.schema(),
                tables -> tables.visit(name.table(), entries -> {
                    for (Entry<T> entry : entries) {
                        if (entry.schema().matches(name.schema())
                                && entry.table().matches(name.table())) {
                            found.add(entry);
                        }
                    }
                }));
        return inOrder(found);
    }

    /** The rules that match a schema and may match more than one table in it, in order. */
    List<T> wildcardsIn(String schema) {
        List<Entry<T>> found = new ArrayList<>();
        schemas.visit(
                schema,
                tables -> tables.values.values().stream()
                        .flatMap(List::stream)
                        .filter(entry ->
                                !entry.table().literal() && entry.schema().matches(schema))
                        .forEach(found::add));
        return inOrder(found);
    }

    private List<T> inOrder(List<Entry<T>> found) {
        found.sort(Comparator.comparingInt(Entry::order));
        return found.stream().map(Entry::rule).toList();
    }

    private record Entry<T>(int order, NamePattern schema, NamePattern table, T rule) {}

    private static final class ByPrefix<V> {
        private final Map<String, V> values = new HashMap<>();
        private final BitSet lengths = new BitSet();

        V file(NamePattern pattern, Supplier<V> empty) {
            lengths.set(pattern.prefix().length());
            return values.computeIfAbsent(fold(pattern.prefix()), key -> empty.get());
        }

        void visit(String name, Consumer<V> visitor) {
            String folded = fold(name);
            for (int n = lengths.nextSetBit(0); n >= 0 && n <= folded.length(); n = lengths.nextSetBit(n + 1)) {
                V value = values.get(folded.substring(0, n));
                if (value != null) {
                    visitor.accept(value);
                }
            }
        }

        /** Character by character, so that a folded prefix is a prefix of the folded name. */
        private static String fold(String text) {
            char[] folded = text.toCharArray();
            for (int i = 0; i < folded.length; i++) {
                folded[i] = Character.toLowerCase(Character.toUpperCase(folded[i]));
            }
            return new String(folded);
        }
    }
}
