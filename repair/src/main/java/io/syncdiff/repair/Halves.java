package io.syncdiff.repair;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Iterables;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Index;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.Patience;
import io.syncdiff.mysql.write.ColumnWriter;
import io.syncdiff.mysql.write.TargetTable;
import io.syncdiff.mysql.write.UniqueKey;
import io.syncdiff.spill.DifferenceCodec;
import io.syncdiff.spill.Spool;
import java.text.Collator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A table's deletes and inserts. Where rows have no identity, or one side has a narrower key, a changed row is one of
 * each, and half of that would be worse than none. This withholds those that would lose data.
 */
final class Halves implements AutoCloseable {
    static final String STAYS_TAKEN = "a row that gets no repair holds a unique value that this row needs";

    private static final String ONLY_TRACE =
            "the table has no key, and this row may be all that the target has of one that cannot be inserted";
    private static final String LOSES_COLUMNS =
            "the sides' keys differ, and to delete and insert this row would lose columns that are not compared";
    private static final String MAY_LOSE_ROW =
            "this changed row takes a delete and an insert, and the table has a row that cannot be inserted";
    private static final int BATCH = 250;

    private final TargetTable target;
    private final Withheld withheld;
    private final RowHash hash;
    private final RowOrder order;
    /** The unique keys of either side that are narrower than what tells rows apart. */
    private final List<List<Integer>> keys;
    /** The keys in which a row that stays may hold an insert's value, besides those that {@link Claims} asks about. */
    private final List<UniqueKey> asked = new ArrayList<>();

    private final Spool<RowDifference> refused;
    private final Spool<RowDifference> taken;
    private Spool<RowDifference> deletes;
    private Spool<RowDifference> inserts;
    private boolean partial;
    private boolean anyRefused;

    Halves(RowStatements statements, SourceKeys sourceKeys, RowOrder order, Withheld withheld) {
        this.target = statements.target();
        this.withheld = withheld;
        this.hash = new RowHash(statements);
        this.order = order;
        this.refused = spool();
        this.taken = spool();
        this.deletes = spool();
        this.inserts = spool();
        RowLayout layout = target.layout();
        List<List<Integer>> own = target.table().indexes().stream()
                .filter(Index::unique)
                .map(index -> index.parts().stream()
                        .map(part -> part.column() == null ? -1 : layout.indexOf(part.column()))
                        .sorted()
                        .toList())
                .toList();
        this.keys = Stream.concat(own.stream(), sourceKeys.keys().stream())
                .filter(key -> !key.contains(-1))
                .filter(key -> !layout.hasIdentity()
                        || (layout.identity().containsAll(key) && !key.containsAll(layout.identity())))
                .distinct()
                .toList();
        if (!layout.hasIdentity()) {
            asked.addAll(statements.keys());
        }
        if (sourceKeys.heldOutside()) {
            keys.stream().filter(key -> !own.contains(key)).forEach(key -> asked.add(target.uniqueKey(key)));
        }
    }

    Spool<RowDifference> deletes() {
        return deletes;
    }

    Spool<RowDifference> inserts() {
        return inserts;
    }

    void add(RowDifference difference) {
        (difference instanceof RowDifference.Extra ? deletes : inserts).add(difference);
        for (int i = 0; !keys.isEmpty() && i < target.columns().size(); i++) {
            partial |= difference.row().state(i) == Row.State.ABSENT;
        }
    }

    /** Notes a missing row that is withheld already. */
    void refuse(RowDifference missing) {
        anyRefused = true;
        if (!keys.isEmpty()) {
            refused.add(missing);
        }
    }

    /** Whether a delete and an insert may be two halves of one row. */
    boolean mayPair() {
        return !keys.isEmpty() || !target.layout().hasIdentity();
    }

    /** Withholds all that must be, once every row is added. */
    void settle() {
        if (deletes.size() > 0 && !target.columns().stream().allMatch(ColumnWriter::isAssignable)) {
            Marks deleted = hashesOfDeletes();
            Marks inserted = new Marks(List.of(inserts), 1, row -> List.of(hash.of(row)));
            deletes = without(deletes, inserted::hasAnyOf, Objections.ONLY_GENERATED);
            inserts = without(inserts, deleted::hasAnyOf, Objections.ONLY_GENERATED);
        }
        if (partial || !target.uncompared().isEmpty()) {
            withholdPairs(LOSES_COLUMNS);
        }
        withholdHeld();
        if (anyRefused) {
            if (target.layout().hasIdentity()) {
                withholdPairs();
            } else {
                Marks deleted = new Marks(List.of(deletes), keys.size(), this::keysOf);
                deletes = without(deletes, difference -> true, ONLY_TRACE);
                inserts = without(inserts, deleted::hasAnyOf, MAY_LOSE_ROW);
                withholdHeld();
            }
        }
    }

    /** Withholds both halves of each changed row, because some insert cannot be made. */
    void withholdPairs() {
        withholdPairs(MAY_LOSE_ROW);
    }

    @Override
    public void close() {
        Spool<RowDifference> rest = deletes;
        try (refused;
                taken;
                rest) {
            inserts.close();
        }
    }

    private void withholdPairs(String reason) {
        if (!keys.isEmpty() && deletes.size() > 0) {
            Marks deleted = new Marks(List.of(deletes), keys.size(), this::keysOf);
            Marks missing = new Marks(List.of(inserts, refused, taken), keys.size(), this::keysOf);
            deletes = without(deletes, missing::hasAnyOf, reason);
            inserts = without(inserts, deleted::hasAnyOf, reason);
        }
    }

    /** Withholds the inserts whose unique value is held by a row that is not deleted. */
    private void withholdHeld() {
        if (asked.isEmpty() || inserts.size() == 0) {
            return;
        }
        Marks deleted = hashesOfDeletes();
        Spool<RowDifference> free = spool();
        try (Spool<RowDifference> all = inserts) {
            inserts = free;
            int size = Math.max(1, Math.min(BATCH, target.statementBudget() / (1024 * asked.size())));
            for (List<RowDifference> batch : Iterables.partition(all, size)) {
                BitSet held = held(batch, deleted);
                for (int i = 0; i < batch.size(); i++) {
                    if (held.get(i)) {
                        withheld.add(batch.get(i), STAYS_TAKEN);
                        anyRefused = true;
                        taken.add(batch.get(i));
                    } else {
                        free.add(batch.get(i));
                    }
                }
            }
        }
    }

    /** One statement for all, since the target may have no index on a key of the source. */
    private BitSet held(List<RowDifference> batch, Marks deleted) {
        List<String> conditions = batch.stream().map(this::holders).toList();
        StringJoiner flags = new StringJoiner(", 1, 0), IF(", "CONCAT(IF(", ", 1, 0))");
        conditions.forEach(flags::add);
        String sql = "SELECT " + hash.sql() + ", " + flags + " FROM " + target.name() + " WHERE "
                + String.join(" OR ", conditions);
        return target.server().read(sql, Patience.waiting(10), cursor -> {
            BitSet held = new BitSet();
            while (cursor.next()) {
                if (!deleted.has(new String(Objects.requireNonNull(cursor.bytes(0)), US_ASCII))) {
                    byte[] needs = Objects.requireNonNull(cursor.bytes(1));
                    for (int i = 0; i < needs.length; i++) {
                        held.set(i, held.get(i) || needs[i] == '1');
                    }
                }
            }
            return held;
        });
    }

    private String holders(RowDifference insert) {
        StringJoiner any = new StringJoiner(") OR (", "(", ")").setEmptyValue("FALSE");
        asked.stream().map(key -> key.holders(insert)).filter(Objects::nonNull).forEach(any::add);
        return any.toString();
    }

    private Marks hashesOfDeletes() {
        return new Marks(List.of(deletes), 1, row -> List.of(hash.of(row)));
    }

    /** The row's value in each key, unless it has a NULL there. */
    private List<String> keysOf(Row row) {
        return keys.stream()
                .filter(key -> key.stream().allMatch(i -> row.cell(i) != null))
                .map(key -> key + " " + key.stream().map(i -> loosely(row, i)).toList())
                .toList();
    }

    /** Texts that differ in case, accents or spaces may be one key. To take them for one only ever withholds more. */
    private String loosely(Row row, int position) {
        ComparedColumn column = target.layout().columns().get(position);
        byte[] cell = Objects.requireNonNull(row.cell(position));
        if (column.kind() != ValueKind.TEXT || row.state(position) != Row.State.PLAIN) {
            return HexFormat.of().formatHex(cell);
        }
        Collator letters = Collator.getInstance(Locale.ROOT);
        letters.setStrength(Collator.PRIMARY);
        return HexFormat.of()
                .formatHex(letters.getCollationKey(column.show(cell).strip()).toByteArray());
    }

    private Spool<RowDifference> without(Spool<RowDifference> all, Predicate<RowDifference> unsafe, String reason) {
        Spool<RowDifference> rest = spool();
        try (all) {
            for (RowDifference difference : all) {
                if (unsafe.test(difference)) {
                    withheld.add(difference, reason);
                } else {
                    rest.add(difference);
                }
            }
        }
        return rest;
    }

    private Spool<RowDifference> spool() {
        return Spool.sorted(new DifferenceCodec(target.layout()), order);
    }
}
