package io.syncdiff.schema.sql;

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
            }
        }
        return adapted.toString();
    }

    public boolean hasChecks() {
        return this != MYSQL_5;
    }

    public boolean hasExpressionIndexes() {
        return this != MYSQL_5 && this != MARIADB;
    }
}
