package io.syncdiff.mysql.structure;

import java.util.Locale;

/** What a schema holds besides tables, under its SQL keyword. */
public enum ObjectType {
    FUNCTION,
    PROCEDURE,
    VIEW,
    TRIGGER,
    EVENT;

    /** The keyword in lower case. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
