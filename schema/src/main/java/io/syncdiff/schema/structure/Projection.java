package io.syncdiff.schema.structure;

import com.google.common.collect.Lists;
import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.structure.Check;
import io.syncdiff.mysql.structure.Constraints;
import io.syncdiff.mysql.structure.ForeignKey;
import io.syncdiff.schema.sql.Lexer;
import io.syncdiff.schema.sql.Meaning;
import io.syncdiff.schema.sql.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the {@link Definition} of one table. */
final class Projection {
    private final Catalogs catalogs;
    private final CatalogTable table;
    private final ColumnRules rules;
    private final Renames renames;
    private final ExactDefaults defaults;

    Projection(Catalogs catalogs, CatalogTable table, ColumnRules rules, Renames renames) {
        this.catalogs = catalogs;
        this.table = table;
        this.rules = rules;
        this.renames = renames;
        defaults = new ExactDefaults(
                catalogs.details(table.instance()), table.table().name());
    }

    Definition definition() {
        TableName name = table.table().name();
        Constraints constraints = catalogs.constraints(table.instance());
        List<Check> checks = constraints.checks(name).stream()
                .filter(check -> isKept(check.condition()))
                .map(check -> new Check(check.name(), renamed(check.condition())))
                .toList();
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Column column : table.table().columns()) {
            String onTarget = rules.onTarget(column.name());
            if (!rules.ignores(onTarget) && !rules.isOrigin(onTarget)) {
                columns.put(Identifier.fold(onTarget), column(column, onTarget, checks));
            }
        }
        return new Definition(
                table,
                columns,
                rules.isEmpty()
                        ? table.table().indexes()
                        : table.table().indexes().stream().flatMap(this::index).toList(),
                constraints.foreignKeys(name).stream().flatMap(this::foreignKey).toList(),
                checks,
                defaults.unseen());
    }

    /** Whether the check is the one that makes a text column a JSON column. */
    static boolean validatesJson(Check check, String column) {
        return check.condition().contains("json_valid")
                && Meaning.ofCondition(check.condition())
                        .equals(Meaning.ofCondition("json_valid(" + Identifier.quote(column) + ")"));
    }

    private Column column(Column column, String name, List<Check> checks) {
        Column.Default value = column.defaultValue();
        if (value != null) {
            value = value.expression()
                    ? new Column.Default(renamed(value.text()), true)
                    : defaults.exact(column, value, name);
        }
        Column.Generated generated = column.generated();
        if (generated != null) {
            generated = new Column.Generated(renamed(generated.expression()), generated.stored());
        }
        boolean json = column.type().name().equals("longtext")
                && checks.stream().anyMatch(check -> validatesJson(check, name));
        // Sides that share a column's object then compare it at once.
        if (name.equals(column.name())
                && Objects.equals(value, column.defaultValue())
                && Objects.equals(generated, column.generated())
                && json == column.has(Column.Trait.JSON_TEXT)) {
            return column;
        }
        return new Column(name, column.type(), column.nullable(), value, column.onUpdate(), generated, column.traits())
                .with(Column.Trait.JSON_TEXT, json);
    }

    private Stream<Index> index(Index index) {
        List<Index.Part> parts = new ArrayList<>();
        for (Index.Part part : index.parts()) {
            String column = part.column() == null ? null : rules.onTarget(part.column());
            String expression = Objects.toString(part.expression(), "");
            if (column == null ? !isKept(expression) : rules.ignores(column) && !rules.isOrigin(column)) {
                return Stream.empty();
            } else if (column == null || !rules.isOrigin(column)) {
                parts.add(new Index.Part(
                        column, column == null ? renamed(expression) : null, part.prefix(), part.descending()));
            }
        }
        return parts.isEmpty()
                ? Stream.empty()
                : Stream.of(new Index(index.name(), index.unique(), index.method(), parts, index.visible()));
    }

    private Stream<ForeignKey> foreignKey(ForeignKey key) {
        ColumnRules parentRules =
                renames.selected(key.parent()).map(Renames.Selected::columns).orElse(ColumnRules.NONE);
        List<String> columns = new ArrayList<>();
        List<String> parentColumns = new ArrayList<>();
        for (int i = 0; i < key.columns().size(); i++) {
            String column = rules.onTarget(key.columns().get(i));
            if (!rules.isOrigin(column)) {
                columns.add(column);
                parentColumns.add(parentRules.onTarget(key.parentColumns().get(i)));
            }
        }
        return columns.isEmpty() || columns.stream().anyMatch(rules::ignores)
                ? Stream.empty()
                : Stream.of(new ForeignKey(
                        key.name(),
                        columns,
                        renames.onTarget(key.parent()),
                        parentColumns,
                        key.onDelete(),
                        key.onUpdate()));
    }

    /** Servers print every column of an expression in backticks. */
    private static List<Token> columnsOf(String expression) {
        return Lexer.tokens(expression).stream()
                .filter(token -> token.type() == Token.Type.QUOTED_NAME)
                .toList();
    }

    private boolean isKept(String expression) {
        return columnsOf(expression).stream()
                .map(token -> rules.onTarget(token.text()))
                .noneMatch(column -> rules.ignores(column) || rules.isOrigin(column));
    }

    private String renamed(String expression) {
        StringBuilder renamed = new StringBuilder(expression);
        for (Token token : Lists.reverse(rules.renamed().isEmpty() ? List.<Token>of() : columnsOf(expression))) {
            renamed.replace(token.start(), token.end(), Identifier.quote(rules.onTarget(token.text())));
        }
        return renamed.toString();
    }
}
