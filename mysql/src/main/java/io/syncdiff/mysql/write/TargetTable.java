package io.syncdiff.mysql.write;

import io.syncdiff.model.Column;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.Table;
import io.syncdiff.mysql.ColumnCodec;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.structure.Constraints;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A table that is to be repaired: its columns, its unique keys, and the conditions that name one of its rows. */
public final class TargetTable {
    private static final Set<String> TRANSACTIONAL = Set.of("innodb", "rocksdb", "tokudb", "ndbcluster", "xengine");
    /** The stock client's own {@code max_allowed_packet}. */
    private static final int CLIENT_PACKET = 16 << 20;

    private final Instance server;
    private final Table table;
    private final RowLayout layout;
    private final String name;
    private final List<ColumnWriter> columns;
    private final boolean[] identifying;
    private final int[] seekers;
    private final int statementBudget;

    /** Takes the target's codec of each compared column. */
    public TargetTable(
            Instance server, Table table, RowLayout layout, List<ColumnCodec> codecs, Repertoires repertoires) {
        this.server = server;
        this.table = table;
        this.layout = layout;
        this.name = table.name().quoted();
        this.identifying = new boolean[codecs.size()];
        layout.identity().forEach(i -> identifying[i] = true);
        this.columns = IntStream.range(0, codecs.size())
                .mapToObj(i -> new ColumnWriter(
                        codecs.get(i),
                        layout.columns().get(i),
                        identifying[i] || !layout.hasIdentity(),
                        server.facts(),
                        repertoires))
                .toList();
        this.seekers = layout.hasIdentity()
                ? layout.identity().stream().mapToInt(i -> i).toArray()
                : table.indexes().stream()
                        .map(index -> index.parts().get(0).column())
                        .mapToInt(column -> column == null ? -1 : layout.indexOf(column))
                        .filter(i -> i >= 0
                                && columns.get(i).isAssignable()
                                && codecs.get(i).isSeekable())
                        .distinct()
                        .toArray();
        this.statementBudget = (int) (Math.min(server.facts().maxPacket(), CLIENT_PACKET) / 8);
    }

    public Instance server() {
        return server;
    }

    public Table table() {
        return table;
    }

    public RowLayout layout() {
        return layout;
    }

    /** The quoted schema and table. */
    public String name() {
        return name;
    }

    /** The compared columns. */
    public List<ColumnWriter> columns() {
        return columns;
    }

    /** The columns that are not compared and not generated: ignored ones, and those that only the target has. */
    public List<Column> uncompared() {
        return table.columns().stream()
                .filter(column -> column.generated() == null && layout.indexOf(column.name()) < 0)
                .toList();
    }

    /** The positions of the compared columns that an index can find a row by. */
    public IntStream seekers() {
        return IntStream.of(seekers);
    }

    /** The unique keys, the primary one included. */
    public List<UniqueKey> uniqueKeys() {
        return table.indexes().stream()
                .filter(Index::unique)
                .map(index -> new UniqueKey(
                        this,
                        index.parts().stream().filter(part -> !isRowEnd(part)).toList()))
                .toList();
    }

    /** These compared columns as if the target had a unique key on them. */
    public UniqueKey uniqueKey(List<Integer> positions) {
        return new UniqueKey(
                this,
                positions.stream()
                        .map(i -> new Index.Part(columns.get(i).column().name(), null, 0, false))
                        .toList());
    }

    /** Whether no generated column, functional index or CHECK computes with a row's values. Asks the server. */
    public boolean takesAnyValue() {
        return table.columns().stream().allMatch(column -> column.generated() == null)
                && table.indexes().stream()
                        .flatMap(index -> index.parts().stream())
                        .allMatch(part -> part.expression() == null)
                && Constraints.read(server, Set.of(table.name()))
                        .checks(table.name())
                        .isEmpty();
    }

    public boolean isTransactional() {
        return TRANSACTIONAL.contains(Identifier.fold(table.engine()));
    }

    /** How many bytes of values one statement may spell out, with room for hex digits, guards and names. */
    public int statementBudget() {
        return statementBudget;
    }

    /** The longest value that a statement may spell out, even if all its other values are as long. */
    public int longestInline() {
        return Math.max(256, statementBudget / columns.size());
    }

    /** A condition that finds a row by its key, as the server compares keys. */
    public String seek(Row row) {
        StringJoiner all = new StringJoiner(" AND ");
        for (int i : seekers) {
            ColumnWriter column = columns.get(i);
            all.add(canSeek(row, i) ? column.codec().seek(row.cell(i)) : column.guard(row.cell(i), row.state(i)));
        }
        return all.toString();
    }

    /** A condition that holds only for a row with all the bytes of this one, and that can use an index. */
    public String guard(Row row) {
        StringJoiner all = new StringJoiner(" AND ").setEmptyValue("TRUE");
        for (int i : seekers) {
            if (canSeek(row, i)) {
                all.add(columns.get(i).codec().seek(row.cell(i)));
            }
        }
        for (int i = 0; i < identifying.length; i++) {
            ColumnWriter column = columns.get(i);
            boolean covered = identifying[i] ? column.seeksExactly() : !column.isAssignable();
            if (!covered && row.state(i) != Row.State.ABSENT) {
                all.add(column.guard(row.cell(i), row.state(i)));
            }
        }
        return all.toString();
    }

    /** MariaDB adds this to each unique key of a system-versioned table. It is the same in all current rows. */
    private boolean isRowEnd(Index.Part part) {
        return part.column() != null
                && table.column(part.column())
                        .map(column -> column.generated() != null
                                && column.generated().expression().equals("ROW END"))
                        .orElse(true);
    }

    private boolean canSeek(Row row, int column) {
        byte[] cell = row.cell(column);
        return row.state(column) == Row.State.PLAIN && (cell == null || cell.length <= longestInline());
    }
}
