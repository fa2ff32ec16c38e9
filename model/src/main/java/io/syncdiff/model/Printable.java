package io.syncdiff.model;

import java.util.HexFormat;

/**
 * Makes users' names and values safe to show on one line of a terminal, a log or a comment.
 *
 * @hidden
 */
public final class Printable {
    private Printable() {}

    /** The text with control, line-breaking and direction-changing characters written as escapes. */
    public static String of(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    safe.append(
                            c == '\n'
                                    ? "\\n"
                                    : "\\u" + HexFormat.of().toHexDigits(c).substring(c > 0xFFFF ? 2 : 4));
                default -> safe.appendCodePoint(c);
            }
        }
        return safe.toString();
    }
}
