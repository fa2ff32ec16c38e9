package io.syncdiff.schema.shard;

import static io.syncdiff.schema.shard.CreateTableReader.unknown;
import static io.syncdiff.schema.shard.CreateTableReader.unreadable;
import static java.util.stream.Collectors.joining;

import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Index;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.schema.sql.Cursor;
import io.syncdiff.schema.sql.Lexer;
import io.syncdiff.schema.sql.Token;
import io.syncdiff.schema.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.create.table.ColDataType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a CREATE TABLE statement, and refuses any word that it does not know. JSqlParser reads the type.
 * It is kept away from expressions and attributes, since it drops parts of them, and versioned comments, in silence.
 */
final class ColumnReader {
    private final CreateTableReader table;
    private final Cursor in;
    private final String name;
    private final TextEncoding.Clauses encoding = new TextEncoding.Clauses();
    private String declaration;
    private boolean nullable = true;
    private boolean autoIncrement;
    private Column.@Nullable Default value;
    private @Nullable String onUpdate;
    private Column.@Nullable Generated generated;

    ColumnReader(CreateTableReader table, List<Token> tokens) {
        this.table = table;
        in = new Cursor(tokens);
        name = in.next().text();
        declaration = type(in, name);
    }

    private static String type(Cursor in, String column) {
        String written = in.next().canonical();
        in.take("precision");
        if (in.peek(0).is("(")) {
            written += in.list().stream()
                    .map(item -> item.stream().map(Token::canonical).collect(joining(" ")))
                    .collect(joining(",", "(", ")"));
        }
        try {
            // Labels are only counted here: JSqlParser does not know MySQL's escapes.
            String masked = joined(Lexer.tokens(written).stream()
                    .map(token -> token.type() == Token.Type.STRING ? "''" : token.text()));
            ColDataType read = CCJSqlParserUtil.newParser(masked + " ;").ColDataType();
            List<String> arguments = Objects.requireNonNullElse(read.getArgumentsStringList(), List.of());
            if (arguments.stream().allMatch(argument -> argument.matches("\\d{1,9}|''"))
                    && joined(Lexer.tokens(read.toString()).stream().map(Token::canonical))
                            .equals(masked)) {
                return written;
            }
        } catch (ParseException | TokenMgrException | NumberFormatException e) {
            // Refused below, with the column's name.
        }
        throw unreadable("column %s has no type that can be read".formatted(column));
    }

    private static String joined(Stream<String> words) {
        return words.collect(joining(" "));
    }

    Column read(TextEncoding outer) {
        if (declaration.equals("serial")) {
            declaration = "bigint unsigned";
            autoIncrement = true;
            uniqueKey("");
        }
        while (!in.atEnd()) {
            if (!encoding.take(in) && !attribute() && !ignoredAttribute()) {
                throw unknown(in.peek(0), "column " + name);
            }
        }
        return new Column(
                name,
                resolvedType(encoding.within(outer)),
                nullable && !autoIncrement,
                value,
                onUpdate,
                generated,
                autoIncrement ? Set.of(Column.Trait.AUTO_INCREMENT) : Set.of());
    }

    private ColumnType resolvedType(TextEncoding text) {
        ColumnType type = Types.plain(ColumnType.parse(declaration, null, null));
        TypeFamily family = type.family();
        boolean labelled = family == TypeFamily.ENUM || family == TypeFamily.SET;
        // For FLOAT(p), TEXT(n), BLOB(n) and the binary character set, the server picks another type.
        if ((family == TypeFamily.OTHER && !Set.of("uuid", "inet4", "inet6").contains(type.name()))
                || (family == TypeFamily.FLOATING && type.length() > 0 && !declaration.contains(","))
                || (type.isLob() && type.length() > 0)
                || (family == TypeFamily.TEXT && "binary".equals(text.charset()))
                || (labelled && type.members().isEmpty())) {
            throw unreadable("the type %s of column %s is not understood".formatted(declaration, name));
        }
        return family == TypeFamily.TEXT || labelled
                ? ColumnType.parse(type.declaration(), text.charset(), text.collation())
                : type;
    }

    private boolean attribute() {
        if (in.peek(0).is("unsigned") || in.peek(0).is("zerofill")) {
            declaration += " " + in.next().canonical();
        } else if (in.take("not", "null")) {
            nullable = false;
        } else if (in.take("auto_increment")) {
            autoIncrement = true;
        } else if (in.take("default")) {
            value = in.take("null") ? null : value();
        } else if (in.take("on", "update")) {
            onUpdate = value().text();
        } else if ((in.take("generated", "always", "as") || in.take("as"))
                && in.peek(0).is("(")) {
            generated = new Column.Generated(table.parenthesised(in), in.take("stored") || in.take("persistent"));
        } else if (in.take("primary", "key") || in.take("key")) {
            uniqueKey("PRIMARY");
        } else if (in.take("unique", "key") || in.take("unique")) {
            uniqueKey("");
        } else {
            return false;
        }
        return true;
    }

    private void uniqueKey(String indexName) {
        table.addIndex(indexName, true, "BTREE", List.of(new Index.Part(name, null, 0, false)));
    }

    private boolean ignoredAttribute() {
        if (Stream.of("comment", "srid", "column_format", "storage", "constraint")
                .anyMatch(in::take)) {
            if (!in.peek(0).is("check")) {
                in.next();
            }
        } else if (in.take("check") && in.peek(0).is("(")) {
            checked(table.parenthesised(in));
        } else if (in.take("references")) {
            in.skipPast(")");
            while (in.take("on", "delete") || in.take("on", "update")) {
                Stream.of("set", "no").forEach(in::take);
                in.next();
            }
        } else {
            return Stream.of("null", "signed", "virtual", "visible", "invisible", "enforced")
                    .anyMatch(in::take);
        }
        return true;
    }

    /** This is how MariaDB prints a JSON column. */
    private void checked(String condition) {
        Cursor check = new Cursor(Lexer.tokens(condition));
        if (declaration.equals("longtext")
                && check.take("json_valid", "(")
                && check.peek(2).text().isEmpty()) {
            declaration = "json";
        }
    }

    private Column.Default value() {
        if (in.peek(0).is("(")) {
            return new Column.Default(table.parenthesised(in), true);
        }
        String sign = in.peek(0).is("-") || in.peek(0).is("+") ? in.next().text() : "";
        String point = in.take(".") ? "0." : "";
        Token token = in.next();
        if (token.is("true") || token.is("false")) {
            return new Column.Default(token.is("true") ? "1" : "0", false);
        } else if (token.type() == Token.Type.STRING || token.type() == Token.Type.NUMBER) {
            return new Column.Default(sign + point + token.text(), false);
        } else if (token.type() != Token.Type.WORD) {
            throw unknown(token, "the default of column " + name);
        } else if (in.peek(0).type() == Token.Type.STRING) {
            String text = in.next().text();
            return new Column.Default(token.is("b") ? "b'" + text + "'" : token.is("x") ? "0x" + text : text, false);
        }
        return new Column.Default(token.text() + (in.peek(0).is("(") ? "(" + table.parenthesised(in) + ")" : ""), true);
    }
}
