package io.syncdiff.mysql.write;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.Table;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.Literals;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL for what some of the target's columns and expressions will be once a row is repaired. */
final class Forecast {
    static final String NULL = "NULL";

    private static final Pattern MULTI_VALUED = Pattern.compile("(?is)cast\\((.*) as [^`']* array\\)");

    private final TargetTable target;
    /** The compared columns that a repair can set, and that the terms depend on. */
    private final BitSet inputs = new BitSet();

    private final Map<String, Term> byColumn = new HashMap<>();

    Forecast(TargetTable target) {
        this.target = target;
    }

    /** Whether a term that was made here may change when these compared columns do. */
    boolean dependsOn(List<Integer> columns) {
        for (int column : columns) {
            if (inputs.get(column)) {
                return true;
            }
        }
        return false;
    }

    /** SQL for what the term will be once the row is repaired, or null if that is not known. */
    @Nullable
    String value(Term term, RowDifference difference) {
        int at = term.position();
        RowDifference.Changed change = difference instanceof RowDifference.Changed changed ? changed : null;
        boolean kept =
                change != null && term.expression() == null && !change.columns().contains(at);
        Row row = change != null && kept ? change.target() : difference.row();
        // What the source generated says nothing if the target computes with a value of its own.
        boolean own = term.reads(input -> input.expression() == null
                && (input.position() < 0 || difference.row().state(input.position()) == Row.State.ABSENT));
        String spelt = own ? null : spelt(row, at);
        if (spelt != null) {
            return spelt;
        }
        if (term.expression() != null) {
            return evaluation(term, difference);
        }
        Column column = requireNonNull(term.column());
        if (change != null && kept) {
            return present(column, change);
        }
        return at >= 0 && row.state(at) != Row.State.ABSENT ? null : defaultOf(column);
    }

    /** A row's value at a position as a literal, or null if it is not at hand or is too long. */
    @Nullable
    String spelt(Row row, int at) {
        if (at < 0 || row.state(at) != Row.State.PLAIN) {
            return null;
        }
        byte[] cell = row.cell(at);
        if (cell == null) {
            return NULL;
        }
        ColumnWriter writer = target.columns().get(at);
        if (cell.length > target.longestInline()) {
            return null;
        }
        return writer.codec().isSeekable() ? writer.codec().operand(cell) : writer.literal(cell);
    }

    /** SQL for what the target's row holds now. */
    String present(Column column, RowDifference.Changed change) {
        return "(SELECT " + Identifier.quote(column.name()) + " FROM " + target.name() + " WHERE "
                + target.seek(change.target()) + ")";
    }

    /** SQL that computes an expression anew, as its column would store it, or null if an input is not known. */
    @Nullable
    String evaluation(Term term, RowDifference difference) {
        StringJoiner row = new StringJoiner(", ").setEmptyValue("1");
        for (Term input : term.inputs()) {
            String value = value(input, difference);
            if (value == null) {
                return null;
            }
            row.add(typed(input, value) + " AS "
                    + Identifier.quote(requireNonNull(input.column()).name()));
        }
        String value = "(SELECT " + term.expression() + " FROM (SELECT " + row + ") AS repaired)";
        Column column = term.column();
        if (column == null) {
            return value;
        }
        ColumnType type = column.type();
        return switch (type.family()) {
            case INTEGER, DECIMAL -> "CAST(" + value + " AS DECIMAL(65, " + type.scale() + "))";
            default -> typed(term, value);
        };
    }

    static String typed(Term term, String value) {
        return ColumnWriter.typed(requireNonNull(term.column()).type(), value);
    }

    private static @Nullable String defaultOf(Column column) {
        Column.Default value = column.defaultValue();
        if (value == null) {
            return NULL;
        }
        TypeFamily family = column.type().family();
        return value.expression() || family == TypeFamily.BINARY || family == TypeFamily.BIT
                ? null
                : Literals.text(value.text());
    }

    Term term(Column column) {
        Term term = byColumn.get(column.name());
        if (term == null) {
            int position = target.layout().indexOf(column.name());
            if (position >= 0 && column.generated() == null) {
                inputs.set(position);
            }
            Column.Generated generated = column.generated();
            term = generated == null
                    ? new Term(column, position, null, false, List.of())
                    : computed(column, position, generated.expression());
            byColumn.put(column.name(), term);
        }
        return term;
    }

    Term computed(@Nullable Column column, int position, String expression) {
        Table table = target.table();
        List<Term> mentioned = table.columns().stream()
                .filter(other -> !other.equals(column)
                        && Identifier.fold(expression).contains(Identifier.fold(Identifier.quote(other.name()))))
                .map(this::term)
                .toList();
        Matcher array = MULTI_VALUED.matcher(expression);
        boolean multiValued = array.matches();
        return new Term(column, position, multiValued ? array.group(1) : expression, multiValued, mentioned);
    }

    /**
     * A column or an expression.
     *
     * @param position the column's place among the compared ones, or -1
     */
    record Term(
            @Nullable Column column,
            int position,
            @Nullable String expression,
            boolean multiValued,
            List<Term> inputs) {

        /** Whether it is computed from such a term, however indirectly. */
        boolean reads(Predicate<Term> test) {
            return inputs.stream().anyMatch(input -> test.test(input) || input.reads(test));
        }
    }
}
