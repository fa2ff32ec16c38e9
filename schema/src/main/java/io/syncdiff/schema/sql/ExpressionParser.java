package io.syncdiff.schema.sql;

import io.syncdiff.model.Identifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Parses the expressions in a query by operator precedence, so that only parentheses which change the meaning leave a
 * trace. All else, known or not, stays in its place as a leaf: no token is dropped and no text is refused.
 */
final class ExpressionParser {
    private static final List<List<String>> LOOSEST_FIRST = List.of(
            List.of("or", "||"),
            List.of("xor"),
            List.of("and", "&&"),
            List.of(), // NOT
            List.of("=", "<=>", "<>", "!=", "<", "<=", ">", ">=", "is"),
            List.of("like", "regexp", "rlike", "in", "between", "not"),
            List.of("|"),
            List.of("&"),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "div", "%", "mod"),
            List.of("^"),
            List.of(), // signs
            List.of("collate"));
    private static final Map<String, Integer> STRENGTH = new HashMap<>();

    static {
        for (int i = 0; i < LOOSEST_FIRST.size(); i++) {
            for (String operator : LOOSEST_FIRST.get(i)) {
                STRENGTH.put(operator, i + 1);
            }
        }
    }

    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final int NOT = 4;
    private static final int PREDICATE = 6;
    private static final int SIGN = 13;
    private static final Set<String> CLAUSES = Set.of(
            ",",
            "select",
            "distinct",
            "from",
            "join",
            "straight_join",
            "on",
            "where",
            "by",
            "having",
            "union",
            "when",
            "then",
            "else",
            "as",
            "both",
            "leading",
            "trailing");

    private final Cursor in;

    private ExpressionParser(List<Token> tokens) {
        in = new Cursor(tokens);
    }

    static Node parse(List<Token> tokens) {
        return Spellings.list(new ExpressionParser(tokens).sequence(""));
    }

    /** Whether a column of that name would be read as something else without its backticks. */
    static boolean needsQuotes(String name) {
        String word = Identifier.fold(name);
        return !PLAIN_NAME.matcher(word).matches()
                || STRENGTH.containsKey(word)
                || CLAUSES.contains(word)
                || Set.of("case", "end", "interval", "null", "escape", "nonzero")
                        .contains(word)
                || !Spellings.word(word).is(word);
    }

    private List<Node> sequence(String closer) {
        List<Node> items = new ArrayList<>();
        while (!in.atEnd() && !in.take(closer)) {
            items.add(CLAUSES.contains(in.peek(0).canonical()) ? leaf() : expression(0));
        }
        return items;
    }

    private Node leaf() {
        return Node.of(in.next().canonical());
    }

    private Node expression(int above) {
        Node left = operand();
        while (STRENGTH.getOrDefault(in.peek(0).canonical(), 0) > above) {
            left = operation(left);
        }
        return left;
    }

    private Node operation(Node left) {
        String operator = in.next().canonical();
        if (operator.equals("not")) {
            return Spellings.not(operation(left));
        }
        if (operator.equals("is")) {
            boolean negated = in.take("not");
            Node test = Spellings.is(left, in.next().canonical());
            return negated ? Spellings.not(test) : test;
        }
        Node right = expression(STRENGTH.getOrDefault(operator, PREDICATE));
        if ((operator.equals("between") && in.take("and")) || (operator.equals("like") && in.take("escape"))) {
            return Node.of(operator, left, right, expression(PREDICATE));
        }
        return Spellings.binary(operator, left, right);
    }

    private Node operand() {
        if (in.take("(")) {
            return Spellings.list(sequence(")"));
        } else if (in.take("case")) {
            return new Node("case", Spellings.clauses(sequence("end")));
        } else if (in.take("not")) {
            return Spellings.not(expression(NOT));
        } else if (in.take("!")) {
            return Spellings.not(expression(SIGN));
        } else if (in.peek(0).is("-") || in.peek(0).is("~")) {
            return Node.of(in.next().text(), expression(SIGN));
        } else if (in.take("interval")) {
            Node amount = expression(0);
            return amount.is(Node.LIST) ? Node.of("interval", amount) : Node.of("interval", amount, leaf());
        }
        return named();
    }

    private Node named() {
        Token first = in.next();
        if (first.canonical().startsWith("_") && in.peek(0).type() == Token.Type.STRING) {
            // MySQL 8 puts the connection's character set in front of a string.
            return first.is("_binary") ? Node.of("_binary", leaf()) : leaf();
        }
        if (first.is("x") && in.peek(0).type() == Token.Type.STRING) {
            return Node.of("0x" + Identifier.fold(in.next().text()));
        }
        StringBuilder name = new StringBuilder(first.canonical());
        while (first.isName() && in.take(".")) {
            name.append('.').append(in.next().canonical());
        }
        return first.isName() && in.take("(")
                ? Spellings.call(name.toString(), sequence(")"))
                : Spellings.word(name.toString());
    }
}
