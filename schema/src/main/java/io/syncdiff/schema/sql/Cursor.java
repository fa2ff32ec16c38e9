package io.syncdiff.schema.sql;

import java.util.ArrayList;
import java.util.List;

/** A position in a list of tokens. Past the end it yields an empty symbol. */
public final class Cursor {
    private final List<Token> tokens;
    private int at;

    public Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    public boolean atEnd() {
        return at >= tokens.size();
    }

    /** The token that many places ahead, or behind if negative. */
    public Token peek(int ahead) {
        int index = at + ahead;
        return index >= 0 && index < tokens.size() ? tokens.get(index) : new Token(Token.Type.SYMBOL, "", 0, 0);
    }

    public Token next() {
        Token token = peek(0);
        at++;
        return token;
    }

    /** Moves past these words or symbols if they come next, in this order. */
    public boolean take(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        at += sequence.length;
        return true;
    }

    /** Moves past the next of these words or symbols that is found. Returns false, at the end, if there is none. */
    public boolean skipPast(String... sequence) {
        while (!atEnd()) {
            if (take(sequence)) {
                return true;
            }
            at++;
        }
        return false;
    }

    /** Moves past the opening parenthesis that is next and its closing one, and returns the items between commas. */
    public List<List<Token>> list() {
        List<List<Token>> items = new ArrayList<>();
        int start = ++at;
        for (int depth = 1; depth > 0 && !atEnd(); ) {
            Token token = next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth == 0 || (depth == 1 && token.is(","))) {
                items.add(tokens.subList(start, at - 1));
                start = at;
            }
        }
        return items;
    }
}
