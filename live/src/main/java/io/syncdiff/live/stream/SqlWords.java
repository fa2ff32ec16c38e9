package io.syncdiff.live.stream;

import io.syncdiff.model.TableName;
import java.util.Locale;

/** A cursor over the words of a logged statement. It passes over comments, but reads those that the server runs. */
final class SqlWords {
    private final String sql;
    private final boolean backslashEscapes;
    private int at;
    private String word = "";
    private boolean quoted;

    SqlWords(String sql, boolean backslashEscapes) {
        this.sql = sql;
        this.backslashEscapes = backslashEscapes;
        advance();
    }

    boolean atEnd() {
        return word.isEmpty() && !quoted;
    }

    /** The current word in upper case; empty for a quoted one, which is never a keyword. */
    String keyword() {
        return quoted ? "" : word.toUpperCase(Locale.ROOT);
    }

    /** Moves past the current word if it is one of these. */
    boolean accept(String... keywords) {
        for (String keyword : keywords) {
            if (!quoted && word.equalsIgnoreCase(keyword)) {
                advance();
                return true;
            }
        }
        return false;
    }

    /** Moves past the next of these keywords, or to the end. */
    boolean skipPast(String... keywords) {
        while (!atEnd()) {
            if (accept(keywords)) {
                return true;
            }
            advance();
        }
        return false;
    }

    String take() {
        String taken = word;
        advance();
        return taken;
    }

    TableName takeTable(String defaultSchema) {
        if (accept(".")) {
            return new TableName(defaultSchema, take());
        }
        String first = take();
        return accept(".") ? new TableName(first, take()) : new TableName(defaultSchema, first);
    }

    private void advance() {
        skipBlanks();
        int start = at;
        quoted = at < sql.length() && "`\"'".indexOf(sql.charAt(at)) >= 0;
        if (quoted) {
            word = unquote(sql.charAt(at++));
            return;
        }
        while (at < sql.length() && isLetter(sql.charAt(at))) {
            at++;
        }
        at = Math.min(Math.max(at, start + 1), sql.length());
        word = sql.substring(start, at);
    }

    private static boolean isLetter(char c) {
        return c > 127 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }

    private String unquote(char quote) {
        StringBuilder text = new StringBuilder();
        while (at < sql.length()) {
            char c = sql.charAt(at++);
            boolean more = at < sql.length();
            if (c == quote && !(more && sql.charAt(at) == quote)) {
                break;
            }
            boolean escapes = c == quote || (c == '\\' && quote != '`' && backslashEscapes && more);
            text.append(escapes ? sql.charAt(at++) : c);
        }
        return text.toString();
    }

    private void skipBlanks() {
        while (at < sql.length()) {
            if (sql.charAt(at) <= ' ') {
                at++;
            } else if (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at)) {
                at = sql.indexOf('!', at) + 1;
                while (at < sql.length() && Character.isDigit(sql.charAt(at))) {
                    at++;
                }
            } else if (sql.startsWith("*/", at)) {
                at += 2;
            } else if (sql.startsWith("/*", at)) {
                skipTo("*/", at + 2);
            } else if (sql.charAt(at) == '#'
                    || (sql.startsWith("--", at) && (at + 2 == sql.length() || sql.charAt(at + 2) <= ' '))) {
                skipTo("\n", at);
            } else {
                return;
            }
        }
    }

    private void skipTo(String end, int from) {
        int found = sql.indexOf(end, from);
        at = found < 0 ? sql.length() : found + end.length();
    }
}
