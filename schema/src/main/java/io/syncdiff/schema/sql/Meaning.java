package io.syncdiff.schema.sql;

import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Identifier;

/** Texts that are equal when two definitions differ only in spelling. They are for comparing, and are not SQL. */
public final class Meaning {
    private Meaning() {}

    /** Of a default, a generated column or a part of an index. */
    public static String ofExpression(String sql) {
        return parseUnquoted(sql).toString();
    }

    /** Of a check. */
    public static String ofCondition(String sql) {
        return Spellings.condition(parseUnquoted(sql)).toString();
    }

    /** Of a view's query as a server prints it, without the names that it gives to its columns. */
    public static String ofQuery(String sql) {
        return Queries.outermost(ExpressionParser.parse(Lexer.tokens(sql))).toString();
    }

    /** Of the body of a trigger, routine or event, which servers keep as it was typed, some with its last semicolon. */
    public static String ofProgram(String sql, String sqlMode) {
        return Lexer.tokens(sql, sqlMode).stream()
                .map(token -> token.isName() ? Identifier.quote(Identifier.fold(token.text())) : token.canonical())
                .collect(joining(" "))
                .replaceFirst(" ;$", "");
    }

    /** People leave out the backticks that servers print. */
    private static Node parseUnquoted(String sql) {
        return ExpressionParser.parse(Lexer.tokens(sql).stream()
                .map(token -> token.type() == Token.Type.QUOTED_NAME && !ExpressionParser.needsQuotes(token.text())
                        ? new Token(Token.Type.WORD, token.text(), token.start(), token.end())
                        : token)
                .toList());
    }
}
