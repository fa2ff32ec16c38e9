package io.syncdiff.schema.shard;

import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Identifier;
import io.syncdiff.schema.sql.Cursor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The character set and collation that a database, a table or a column hands down; null where none is named. */
record TextEncoding(@Nullable String charset, @Nullable String collation) {
    static final TextEncoding UNNAMED = new TextEncoding(null, null);

    /** Default collations that every product agrees on. */
    private static final Map<String, String> USUAL =
            Map.of("latin1", "latin1_swedish_ci", "ascii", "ascii_general_ci", "utf8mb3", "utf8mb3_general_ci");

    /** The encoding of something within this one that names a character set, a collation, both or neither. */
    TextEncoding with(@Nullable String ownCharset, @Nullable String ownCollation) {
        if (ownCollation != null) {
            String name = modern(ownCollation);
            return new TextEncoding(name.replaceFirst("_.*", ""), name);
        }
        if (ownCharset == null || modern(ownCharset).equals(charset)) {
            return this;
        }
        return new TextEncoding(modern(ownCharset), USUAL.get(modern(ownCharset)));
    }

    private static String modern(String name) {
        return String.valueOf(
                ColumnType.parse("text", Identifier.fold(name), null).charset());
    }

    /** Collects the CHARACTER SET and COLLATE clauses of a column or a table. */
    static final class Clauses {
        private @Nullable String charset;
        private @Nullable String collation;

        boolean take(Cursor in) {
            if (in.take("character", "set") || in.take("charset")) {
                in.take("=");
                charset = in.next().text();
            } else if (in.take("collate")) {
                in.take("=");
                collation = in.next().text();
            } else {
                return false;
            }
            return true;
        }

        TextEncoding within(TextEncoding outer) {
            return outer.with(charset, collation);
        }
    }
}
