package io.syncdiff.schema.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Evens out how servers print a SELECT: the parentheses in a union, and references to the select list. */
final class Queries {
    private static final Set<String> AFTER_SELECT_LIST = Set.of("from", "union", "order", "limit");
    private static final Set<String> REFERRING = Set.of("by", "having");
    private static final Set<String> NOT_REFERRING = Set.of("limit", "union", "select");

    private Queries() {}

    /** The outermost query, without the names that it gives to its columns. */
    static Node outermost(Node query) {
        List<Node> items = new ArrayList<>(plain(query).children());
        for (int i = items.size() - 2; i >= 0; i--) {
            if (items.get(i).is("as") && items.get(i + 1).label().startsWith("`")) {
                items.subList(i, i + 2).clear();
            }
        }
        return new Node(query.label(), items);
    }

    private static Node plain(Node node) {
        List<Node> items = node.children().stream().map(Queries::plain).toList();
        if (node.is(Node.LIST) && has(items, "union")) {
            List<Node> flat = new ArrayList<>();
            for (Node item : items) {
                boolean member = flat.isEmpty() || flat.get(flat.size() - 1).is("union");
                // The parser reads ALL before a parenthesis as a call.
                if (member && item.is("all()")) {
                    flat.add(Node.of("all"));
                    item = new Node(Node.LIST, item.children());
                }
                flat.addAll(member && isSimpleSelect(item) ? item.children() : List.of(item));
            }
            items = flat;
        }
        return new Node(node.label(), !items.isEmpty() && items.get(0).is("select") ? resolved(items) : items);
    }

    private static boolean has(List<Node> items, String word) {
        return items.contains(Node.of(word));
    }

    /** A whole member of a union that means the same without its parentheses. */
    private static boolean isSimpleSelect(Node node) {
        return node.is(Node.LIST)
                && has(node.children(), "select")
                && Stream.of("order", "limit", "union", "intersect", "except")
                        .noneMatch(word -> has(node.children(), word));
    }

    /** GROUP BY, HAVING and ORDER BY may name a selected value by its alias, by its position or in full. */
    private static List<Node> resolved(List<Node> items) {
        boolean union = has(items, "union");
        Map<Node, Node> byAlias = new HashMap<>();
        Map<Node, Node> byPosition = new HashMap<>();
        int position = 1;
        for (int i = 1;
                i + 1 < items.size() && !AFTER_SELECT_LIST.contains(items.get(i).label());
                i++) {
            position += items.get(i).is(",") ? 1 : 0;
            // A value of several items, such as a window function, stays behind its alias.
            if (items.get(i).is("as")
                    && i >= 2
                    && Set.of("select", "distinct", ",")
                            .contains(items.get(i - 2).label())) {
                Node number = Node.of(Integer.toString(position));
                byAlias.putIfAbsent(items.get(i + 1), union ? number : items.get(i - 1));
                byPosition.put(number, union ? number : items.get(i - 1));
            }
        }
        List<Node> resolved = new ArrayList<>();
        boolean referring = false;
        String previous = "";
        for (Node item : items) {
            referring = REFERRING.contains(previous) || (referring && !NOT_REFERRING.contains(item.label()));
            boolean listed = previous.equals("by") || previous.equals(",");
            resolved.add(
                    !referring
                            ? item
                            : listed && byPosition.containsKey(item) ? byPosition.get(item) : replaced(item, byAlias));
            previous = item.label();
        }
        return resolved;
    }

    private static Node replaced(Node node, Map<Node, Node> byAlias) {
        Node value = byAlias.get(node);
        return value != null || has(node.children(), "select")
                ? Objects.requireNonNullElse(value, node)
                : new Node(
                        node.label(),
                        node.children().stream()
                                .map(child -> replaced(child, byAlias))
                                .toList());
    }
}
