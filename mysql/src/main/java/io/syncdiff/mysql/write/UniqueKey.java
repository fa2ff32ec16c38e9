package io.syncdiff.mysql.write;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.Table;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.Literals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A unique index of the target, as a question to the server: which other row holds the value that this row needs? */
public final class UniqueKey {
    private static final Pattern MULTI_VALUED = Pattern.compile("(?is)cast\\((.*) as [^`']* array\\)");
    private static final String NULL = "NULL";

    private final TargetTable target;
    private final List<Index.Part> parts;
    private final List<Term> terms = new ArrayList<>();
    /** The compared columns that the key's value depends on. */
    private final BitSet inputs = new BitSet();

    private final Map<String, Term> byColumn = new HashMap<>();

    UniqueKey(TargetTable target, List<Index.Part> parts) {
        this.target = target;
        this.parts = parts;
        for (Index.Part part : parts) {
            String expression = part.expression();
            terms.add(
                    expression == null
                            ? term(target.table()
                                    .column(requireNonNull(part.column()))
                                    .orElseThrow())
                            : computed(null, -1, expression));
        }
    }

    /** Whether a row's value in this key may change when these compared columns do. */
    public boolean dependsOn(List<Integer> columns) {
        for (int column : columns) {
            if (inputs.get(column)) {
                return true;
            }
        }
        return false;
    }

    /** Whether two rows can share this key's value only if they share all of these compared columns. */
    public boolean contains(List<Integer> columns) {
        List<Integer> whole = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            if (parts.get(i).prefix() == 0) {
                whole.add(terms.get(i).position());
            }
        }
        return whole.containsAll(columns);
    }

    /**
     * A condition that selects the other rows whose value in this key the repaired row would collide with. Null where
     * there can be none, or where the value cannot be foreseen; the server then refuses a collision with an error.
     */
    public @Nullable String holders(RowDifference difference) {
        StringJoiner all = new StringJoiner(" AND ");
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            String value = value(term, difference);
            if (value == null || value.equals(NULL)) {
                return null;
            }
            all.add(equality(term, parts.get(i).prefix(), value));
        }
        if (difference instanceof RowDifference.Changed changed) {
            all.add("NOT (" + target.seek(changed.target()) + ")");
        }
        return all.toString();
    }

    private String equality(Term term, int prefix, String value) {
        if (term.column() == null) {
            return term.multiValued()
                    ? "JSON_OVERLAPS(" + term.expression() + ", " + value + ")"
                    : "(" + term.expression() + ") = " + value;
        }
        String name = Identifier.quote(term.column().name());
        if (prefix == 0) {
            return name + " = " + value;
        }
        String start = "LEFT(" + typed(term, value) + ", " + prefix + ")";
        // Only LIKE lets the server use the index.
        return name + " LIKE CONCAT(REPLACE(REPLACE(REPLACE(RTRIM(" + start
                + "), '!', '!!'), '%', '!%'), '_', '!_'), '%') ESCAPE '!' AND LEFT(" + name + ", " + prefix + ") = "
                + start;
    }

    /** SQL for what the term will be once the row is repaired, or null if that is not known. */
    private @Nullable String value(Term term, RowDifference difference) {
        int at = term.position();
        RowDifference.Changed change = difference instanceof RowDifference.Changed changed ? changed : null;
        boolean kept =
                change != null && term.expression() == null && !change.columns().contains(at);
        Row row = change != null && kept ? change.target() : difference.row();
        if (at >= 0 && row.state(at) == Row.State.PLAIN) {
            byte[] cell = row.cell(at);
            ColumnWriter writer = target.columns().get(at);
            if (cell == null) {
                return NULL;
            }
            if (cell.length <= target.longestInline()) {
                return writer.codec().isSeekable() ? writer.codec().operand(cell) : writer.literal(cell);
            }
        }
        if (term.expression() != null) {
            return evaluation(term, difference);
        }
        Column column = requireNonNull(term.column());
        if (change != null && kept) {
            return "(SELECT " + Identifier.quote(column.name()) + " FROM " + target.name() + " WHERE "
                    + target.seek(change.target()) + ")";
        }
        return at >= 0 && row.state(at) != Row.State.ABSENT ? null : defaultOf(column);
    }

    private @Nullable String evaluation(Term term, RowDifference difference) {
        StringJoiner row = new StringJoiner(", ").setEmptyValue("1");
        for (Term input : term.inputs()) {
            String value = value(input, difference);
            if (value == null) {
                return null;
            }
            row.add(typed(input, value) + " AS "
                    + Identifier.quote(requireNonNull(input.column()).name()));
        }
        return "(SELECT " + term.expression() + " FROM (SELECT " + row + ") AS repaired)";
    }

    private String typed(Term term, String value) {
        return term.position() < 0
                ? value
                : target.columns().get(term.position()).typed(value);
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

    private Term term(Column column) {
        Term term = byColumn.get(column.name());
        if (term == null) {
            int position = target.layout().indexOf(column.name());
            if (position >= 0) {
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

    private Term computed(@Nullable Column column, int position, String expression) {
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
    private record Term(
            @Nullable Column column,
            int position,
            @Nullable String expression,
            boolean multiValued,
            List<Term> inputs) {}
}
