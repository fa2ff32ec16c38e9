package io.syncdiff.schema.structure;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Printable;
import io.syncdiff.mysql.structure.StoredObject;
import io.syncdiff.schema.sql.Cursor;
import io.syncdiff.schema.sql.Lexer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of what {@code SHOW CREATE} prints that follow an object's name.
 *
 * @param head a routine's parameters and characteristics, or an event's schedule
 */
record StoredText(String head, String body) {
    /** The lines that a server prints between a routine's parameters and its body. */
    private static final Pattern ROUTINE_HEAD = Pattern.compile(
            "[^\n]*\n(?: {4}(?:NO SQL|READS SQL|MODIFIES SQL|DETERMINISTIC|SQL SECURITY|COMMENT|LANGUAGE)[^\n]*\n)*+");

    private static final Pattern CHECK_OPTION = Pattern.compile(" WITH (LOCAL|CASCADED) CHECK OPTION$");

    static StoredText of(StoredObject object, String statement) {
        Cursor in = new Cursor(Lexer.tokens(statement, object.sqlMode()));
        if (!in.skipPast(object.type().name())) {
            throw new DiffException(
                    DiffException.Code.ACCESS_DENIED,
                    "The server lists %s %s but does not show it. Check the account's privileges, and run again."
                            .formatted(
                                    object.type().label(),
                                    Printable.of(object.name().toString())));
        }
        return switch (object.type()) {
            case VIEW -> {
                in.skipPast("as");
                yield new StoredText(
                        "", CHECK_OPTION.matcher(rest(statement, in)).replaceFirst(""));
            }
            case TRIGGER -> {
                in.skipPast("for", "each", "row");
                if (in.take("follows") || in.take("precedes")) {
                    in.next();
                }
                yield new StoredText("", rest(statement, in));
            }
            case EVENT -> {
                in.skipPast("on", "schedule");
                int start = in.peek(-2).start();
                in.skipPast("do");
                yield new StoredText(
                        " " + statement.substring(start, in.peek(-1).end()) + " ", rest(statement, in));
            }
            case FUNCTION, PROCEDURE -> routine(statement, in);
        };
    }

    private static String rest(String statement, Cursor in) {
        return statement.substring(in.peek(-1).end()).strip();
    }

    private static StoredText routine(String statement, Cursor in) {
        while (!in.atEnd() && !in.peek(0).is("(")) {
            in.next();
        }
        int start = in.peek(0).start();
        in.list();
        Matcher head = ROUTINE_HEAD.matcher(statement).region(in.peek(-1).end(), statement.length());
        int end = head.lookingAt() ? head.end() : head.regionStart();
        return new StoredText(statement.substring(start, end), statement.substring(end));
    }
}
