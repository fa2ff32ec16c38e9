package io.syncdiff.schema.sql;

import io.syncdiff.model.Index;
import java.util.List;

/** What a target accepts in DDL. */
public enum Dialect {
    /** Takes every definition as it is. */
    ANY,
    MYSQL_5,
    MYSQL_8,
    MARIADB,
    TIDB;

    /** That collation if the target has it, else the nearest that every product has. */
    public String collation(String name) {
        boolean mysqlOnly = name.contains("_0900_");
        boolean mariaDbOnly = name.contains("_uca1400_") || name.contains("_nopad_");
        if (this == ANY || !((mysqlOnly && this != MYSQL_8) || (mariaDbOnly && this != MARIADB))) {
            return name;
        }
        String charset = name.substring(0, name.indexOf('_'));
        return charset + (!name.endsWith("_ci") ? "_bin" : charset.startsWith("utf") ? "_unicode_ci" : "_general_ci");
    }

    /** SQL from another product, with the collations that the target lacks replaced. */
    public String adapt(String sql, String sqlMode) {
        StringBuilder adapted = new StringBuilder(sql);
        List<Token> tokens = Lexer.tokens(sql, sqlMode);
        for (int i = tokens.size() - 1; i > 0; i--) {
            Token token = tokens.get(i);
            if (tokens.get(i - 1).is("collate") && token.isName()) {
                adapted.replace(token.start(), token.end(), collation(token.text()));
            } else if (this == MARIADB && token.type() == Token.Type.STRING && isUtf8Introducer(tokens.get(i - 1))) {
                // MariaDB stores a string that has an introducer without its escapes, and then cannot read it.
                adapted.delete(tokens.get(i - 1).start(), token.start());
            }
        }
        return adapted.toString();
    }

    private static boolean isUtf8Introducer(Token token) {
        return token.is("_utf8mb4") || token.is("_utf8mb3");
    }

    /** False for MySQL 5.7, which reads a check and forgets it, and for TiDB, which by default does the same. */
    public boolean hasChecks() {
        return this != MYSQL_5 && this != TIDB;
    }

    /** Whether the target has indexes of this kind. */
    public boolean has(Index index) {
        boolean computed = index.parts().stream().anyMatch(part -> part.column() == null);
        return this == TIDB ? Ddl.isOrdinary(index) : !computed || (this != MYSQL_5 && this != MARIADB);
    }
}
