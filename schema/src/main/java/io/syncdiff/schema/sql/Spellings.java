package io.syncdiff.schema.sql;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Builds nodes so that the servers' different ways of printing one expression come out alike. */
final class Spellings {
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            entry("ucase", "upper"),
            entry("lcase", "lower"),
            entry("octet_length", "length"),
            entry("character_length", "char_length"),
            entry("substring", "substr"),
            entry("ceil", "ceiling"),
            entry("power", "pow"),
            entry("current_timestamp", "now"),
            entry("localtime", "now"),
            entry("localtimestamp", "now"),
            entry("current_date", "curdate"),
            entry("current_time", "curtime"),
            entry("schema", "database"),
            entry("stddev", "std"),
            entry("stddev_pop", "std"),
            entry("var_pop", "variance"),
            entry("rlike", "regexp"),
            entry("mod", "%"),
            entry("!=", "<>"),
            entry("&&", "and"),
            entry("||", "or"));
    private static final Set<String> CALLED_WITHOUT_PARENTHESES =
            Set.of("current_timestamp", "localtime", "localtimestamp", "current_date", "current_time");
    private static final Set<String> BEFORE_CONDITION = Set.of("where", "on", "having");
    private static final String NONZERO = "nonzero";
    private static final Node ZERO = Node.of("0");

    private Spellings() {}

    static Node word(String word) {
        if (CALLED_WITHOUT_PARENTHESES.contains(word)) {
            return call(word, List.of());
        }
        return switch (word) {
            case "true" -> Node.of("1");
            case "false" -> ZERO;
            default -> Node.of(word.equals("utf8") || word.startsWith("utf8_") ? "utf8mb3" + word.substring(4) : word);
        };
    }

    static Node binary(String written, Node left, Node right) {
        String operator = SYNONYMS.getOrDefault(written, written);
        return switch (operator) {
            case "and", "or" -> chain(operator, condition(left), condition(right));
            case "xor" -> Node.of(operator, condition(left), condition(right));
            case "=", "<>" -> equality(operator, unconverted(left), unconverted(right));
            case "<", "<=", ">", ">=", "<=>", "like" -> Node.of(operator, unconverted(left), unconverted(right));
            default -> Node.of(operator, left, right);
        };
    }

    private static Node chain(String operator, Node left, Node right) {
        List<Node> terms = new ArrayList<>(left.is(operator) ? left.children() : List.of(left));
        terms.addAll(right.is(operator) ? right.children() : List.of(right));
        return new Node(operator, terms);
    }

    /** Servers print a value that is used as a condition as {@code x}, {@code x <> 0} or {@code 0 <> x}. */
    private static Node equality(String operator, Node left, Node right) {
        if (operator.equals("=")
                && isRow(left)
                && isRow(right)
                && left.children().size() == right.children().size()) {
            return IntStream.iterate(0, i -> i < left.children().size(), i -> i + 2)
                    .mapToObj(i -> binary("=", left.child(i), right.child(i)))
                    .reduce((a, b) -> chain("and", a, b))
                    .orElseThrow();
        }
        if (left.equals(ZERO) || right.equals(ZERO)) {
            Node value = left.equals(ZERO) ? right : left;
            return operator.equals("=") ? not(value) : Node.of(NONZERO, value);
        }
        return left.toString().compareTo(right.toString()) <= 0
                ? Node.of(operator, left, right)
                : Node.of(operator, right, left);
    }

    private static boolean isRow(Node node) {
        List<Node> items = node.children();
        return node.is(Node.LIST)
                && items.size() % 2 == 1
                && IntStream.range(0, items.size()).allMatch(i -> items.get(i).is(",") == (i % 2 == 1));
    }

    /** MySQL 5.7 prints the conversion that it makes to compare text in two character sets. */
    private static Node unconverted(Node node) {
        List<Node> items = node.children();
        boolean toUnicode = endsWith(items, "using", "utf8mb3") || endsWith(items, "using", "utf8mb4");
        return node.is("convert()") && items.size() == 3 && toUnicode ? node.child(0) : node;
    }

    static Node condition(Node node) {
        return node.is(NONZERO) ? condition(node.child(0)) : node;
    }

    static Node not(Node node) {
        return Node.of("not", condition(node));
    }

    static Node is(Node value, String what) {
        // This is how MySQL 8 prints NOT EXISTS and NOT IN (subquery).
        if (what.equals("false") && (value.is("exists()") || value.is("in"))) {
            return not(value);
        }
        return Node.of("is " + what, what.equals("null") ? value : condition(value));
    }

    static Node call(String written, List<Node> arguments) {
        String name = SYNONYMS.getOrDefault(written, written);
        List<Node> items = clauses(arguments);
        int count = items.size();
        if (name.equals("isnull") && count == 1) {
            return is(items.get(0), "null");
        } else if ((name.equals("regexp_like") || name.equals("%")) && count == 3) {
            return binary(name.equals("%") ? name : "regexp", items.get(0), items.get(2));
        } else if (name.equals("if") && count > 0) {
            items.set(0, condition(items.get(0)));
        } else if ((name.equals("exists") && endsWith(items, "limit", "1"))
                || ((name.equals("week") || name.equals("round")) && endsWith(items, ",", "0"))) {
            items = items.subList(0, count - 2);
        }
        return new Node(name + "()", items);
    }

    private static boolean endsWith(List<Node> items, String first, String second) {
        int count = items.size();
        return count > 2 && items.subList(count - 2, count).equals(List.of(Node.of(first), Node.of(second)));
    }

    static Node list(List<Node> items) {
        return items.size() == 1 ? items.get(0) : new Node(Node.LIST, clauses(items));
    }

    /** Joins nest to the left by themselves, so parentheses around the first tables of a FROM say nothing. */
    static List<Node> clauses(List<Node> items) {
        List<Node> plain = new ArrayList<>();
        String previous = "from";
        boolean searchedCase = !items.isEmpty() && items.get(0).is("when");
        for (Node item : items) {
            if (previous.equals("from") && isJoin(item)) {
                plain.addAll(item.children());
            } else {
                boolean tested = BEFORE_CONDITION.contains(previous) || (searchedCase && previous.equals("when"));
                plain.add(tested ? condition(item) : item);
            }
            previous = item.label();
        }
        return plain;
    }

    private static boolean isJoin(Node node) {
        return node.is(Node.LIST)
                && node.children().contains(Node.of("join"))
                && !node.children().contains(Node.of("select"));
    }
}
