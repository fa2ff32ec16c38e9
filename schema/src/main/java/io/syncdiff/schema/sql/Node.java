package io.syncdiff.schema.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A piece of a parsed expression or query.
 *
 * @param label an operator, a function's name followed by {@code ()}, {@link #LIST}, or the token of a leaf
 */
record Node(String label, List<Node> children) {
    /** Things in parentheses that are not one expression: a subquery, a join, a row. */
    static final String LIST = "()";

    static Node of(String label, Node... children) {
        return new Node(label, List.of(children));
    }

    boolean is(String otherLabel) {
        return label.equals(otherLabel);
    }

    Node child(int index) {
        return children.get(index);
    }

    @Override
    public String toString() {
        return children.isEmpty()
                ? label
                : children.stream().map(Node::toString).collect(joining(" ", label + "[", "]"));
    }
}
