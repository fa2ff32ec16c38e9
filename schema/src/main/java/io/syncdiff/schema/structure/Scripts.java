package io.syncdiff.schema.structure;

/** Frames for the statements of a remedy, in the stock client's language. */
final class Scripts {
    private Scripts() {}

    /** The script with a session variable set for its duration. */
    static String under(String variable, String value, String script) {
        return "SET @saved_%1$s = @@%1$s, %1$s = %2$s;\n%3$s\nSET %1$s = @saved_%1$s;"
                .formatted(variable, value, script);
    }

    /** A statement that may hold semicolons, or end in a comment. */
    static String delimited(String statement) {
        return "DELIMITER ;;\n" + statement + "\n;;\nDELIMITER ;";
    }
}
