package io.syncdiff.live.stream;

import com.google.common.collect.ImmutableList;
import com.google.re2j.Pattern;
import io.syncdiff.model.TableName;
import java.util.List;

/**
 * Says which tables, columns and rows a stream delivers. Of a stream's rules, the first that matches a table decides,
 * and a table that none matches is left out. Letter case counts where it does on the server. Rules are immutable.
 */
public final class StreamRule {
    /** The working tables of gh-ost, pt-online-schema-change and Vitess. */
    private static final Pattern SHADOW = Pattern.compile("_.+_(gho|ghc|del|new|old)|_vt_.+|_.+_\\d{14}_vrepl");

    private final Names schemas;
    private final Names tables;
    private final boolean excludes;
    private final List<String> columns;
    private final List<Condition> conditions;

    private StreamRule(
            Names schemas, Names tables, boolean excludes, List<String> columns, List<Condition> conditions) {
        this.schemas = schemas;
        this.tables = tables;
        this.excludes = excludes;
        this.columns = columns;
        this.conditions = conditions;
    }

    /** Selects the table of exactly that name. */
    public static StreamRule table(TableName name) {
        return new StreamRule(exactly(name.schema()), exactly(name.table()), false, List.of(), List.of());
    }

    /**
     * Selects tables by two patterns, in which {@code *} stands for any text and {@code ?} for one character. They
     * never match the working tables of online schema changes, such as {@code _orders_gho}.
     */
    public static StreamRule matching(String schemaPattern, String tablePattern) {
        Names glob = glob(tablePattern);
        Names tables = (table, anyCase) -> glob.match(table, anyCase) && !SHADOW.matches(table);
        return new StreamRule(glob(schemaPattern), tables, false, List.of(), List.of());
    }

    private static Names exactly(String wanted) {
        return (name, anyCase) -> anyCase ? wanted.equalsIgnoreCase(name) : wanted.equals(name);
    }

    private static Names glob(String pattern) {
        String regex = Pattern.quote(pattern).replace("\\*", ".*").replace("\\?", ".");
        Pattern exact = Pattern.compile(regex, Pattern.DOTALL);
        Pattern folded = Pattern.compile(regex, Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
        return (name, anyCase) -> (anyCase ? folded : exact).matches(name);
    }

    /** Leaves the matching tables out, whatever later rules say. */
    public StreamRule excluded() {
        return new StreamRule(schemas, tables, true, columns, conditions);
    }

    /** Delivers only these columns, in this order. Conditions may still name the others. */
    public StreamRule columns(String... names) {
        return new StreamRule(schemas, tables, excludes, List.of(names), conditions);
    }

    /**
     * Delivers only images in which a column compares so with a constant. NULL never does. An update that leaves the
     * selection arrives as a delete, and one that enters it as an insert.
     *
     * @param constant a {@code Number} for a numeric column, a {@code byte[]} for a binary one, and otherwise a {@code
     *     String} as {@code SELECT} spells the value. Text is compared exactly, and only for equality, since its order
     *     belongs to the server's collation.
     */
    public StreamRule where(String column, Operator operator, Object constant) {
        return with(new Condition(List.of(column), operator, List.of(constant)));
    }

    /**
     * Delivers only images with {@code low < key <= high}. A bound may have fewer values than the key has columns, and
     * then stands after every key that starts with them. An empty one is an open end.
     */
    public StreamRule keyRange(List<String> key, List<?> low, List<?> high) {
        return bounded(key, Operator.GREATER, low).bounded(key, Operator.AT_MOST, high);
    }

    private StreamRule bounded(List<String> key, Operator operator, List<?> bound) {
        return bound.isEmpty()
                ? this
                : with(new Condition(List.copyOf(key.subList(0, bound.size())), operator, List.copyOf(bound)));
    }

    private StreamRule with(Condition condition) {
        List<Condition> all = ImmutableList.<Condition>builder()
                .addAll(conditions)
                .add(condition)
                .build();
        return new StreamRule(schemas, tables, excludes, columns, all);
    }

    boolean matches(TableName name, boolean anyCase) {
        return tables.match(name.table(), anyCase) && schemas.match(name.schema(), anyCase);
    }

    boolean selectsFrom(String schema, boolean anyCase) {
        return !excludes && schemas.match(schema, anyCase);
    }

    boolean excludes() {
        return excludes;
    }

    List<String> selectedColumns() {
        return columns;
    }

    List<Condition> conditions() {
        return conditions;
    }

    private interface Names {
        boolean match(String name, boolean anyCase);
    }

    /** How a value must stand to a constant. */
    public enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST
    }
}
