package io.syncdiff.repair;

import java.util.ArrayList;
import java.util.List;

/** Follows the quotes and parentheses of SQL text, one character after another. */
final class Quoting {
    private char quote;
    private boolean escaped;
    private int depth;

    /** The items of the parenthesised list that is the first thing in parentheses in this text. */
    static List<String> items(String text) {
        List<String> items = new ArrayList<>();
        Quoting at = new Quoting();
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!at.isQuoted() && at.depth == 1 && (c == ',' || c == ')')) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
                if (c == ')') {
                    break;
                }
            }
            start = at.depth == 0 ? i + 1 : start;
            at.pass(c);
        }
        return items;
    }

    boolean isQuoted() {
        return quote != 0;
    }

    void pass(char c) {
        if (quote == 0) {
            switch (c) {
                case '\'', '"', '`' -> quote = c;
                case '(' -> depth++;
                case ')' -> depth--;
                default -> {}
            }
        } else if (escaped) {
            escaped = false;
        } else if (c == quote) {
            quote = 0;
        } else {
            escaped = c == '\\' && quote != '`';
        }
    }
}
