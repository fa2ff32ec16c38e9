package io.syncdiff.model;

import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column's definition.
 *
 * @param defaultValue the default, the same for every product; null where there is none or it is NULL
 * @param onUpdate the {@code ON UPDATE} expression
 * @param generated the expression of a generated column
 */
public record Column(
        String name,
        ColumnType type,
        boolean nullable,
        @Nullable Default defaultValue,
        @Nullable String onUpdate,
        @Nullable Generated generated,
        Set<Trait> traits)
        implements Serializable {

    public Column {
        traits = Set.copyOf(traits);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** A default: a literal's unquoted text, or an expression as the server spells it. */
    public record Default(String text, boolean expression) implements Serializable {}

    /** How a generated column is computed. */
    public record Generated(String expression, boolean stored) implements Serializable {}

    /** What a column may be besides its type. */
    public enum Trait {
        AUTO_INCREMENT,
        INVISIBLE,
        /** MariaDB's JSON: a text column with a {@code JSON_VALID} check. */
        JSON_TEXT
    }
}
