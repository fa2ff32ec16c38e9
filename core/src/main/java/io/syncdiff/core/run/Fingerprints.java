package io.syncdiff.core.run;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.core.engine.TableOptions;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.model.Column;
import io.syncdiff.mysql.Relation;
import io.syncdiff.mysql.ScanKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of all that must be as it was for earlier work to count. They are stored, so what goes into them is spelt out
 * and does not follow the classes' own text.
 */
public final class Fingerprints {
    /** Goes up when stored sums no longer add up with new ones, or what was proved before cannot be trusted. */
    private static final int METHOD = 2;

    private final Hasher hasher = Hashing.sha256().newHasher();

    private Fingerprints() {}

    /** The servers' identities and snapshots. */
    public static String servers(Comparison comparison) {
        Fingerprints print = new Fingerprints();
        comparison
                .instances()
                .all()
                .forEach(instance -> print.add(
                        instance.name(),
                        instance.facts().identity(),
                        instance.facts().version()));
        comparison.instances().describe().forEach(server -> print.add(server.snapshot()));
        return print.hash();
    }

    /** The settings that affect results, and which table is paired with which. */
    public static String settings(Comparison comparison) {
        return settings(comparison, comparison.tables());
    }

    /** The same for some of the tables alone. */
    public static String settings(Comparison comparison, List<SelectedTable> tables) {
        Fingerprints print = new Fingerprints();
        Options options = comparison.setup().options();
        print.add(
                options.mode(),
                options.checksum(),
                options.strategy(),
                options.output().fixFiles());
        comparison
                .instances()
                .all()
                .forEach(instance -> print.add(instance.endpoint().session()));
        for (SelectedTable table : tables) {
            TableOptions own = table.pair().options();
            print.add(
                    table.name().quoted(),
                    own.sourceRange(),
                    own.targetRange(),
                    own.ignoredColumns(),
                    own.splitColumns(),
                    own.renamedColumns(),
                    own.tolerances());
            table.pair()
                    .sources()
                    .forEach(source -> print.add(
                            source.location().instance(),
                            source.location().table().quoted(),
                            source.originColumns()));
        }
        return print.hash();
    }

    /** One table's definitions and keys, and its last writes. */
    public static OfTable of(TablePlan plan) {
        return new OfTable(definition(plan, plan.is(TablePlan.Trait.TOTALS)), writes(plan.relations()));
    }

    /** One table's definitions and keys. Unlike {@link #of}, this stays the same when its statistics change. */
    public static String definition(TablePlan plan) {
        return definition(plan, !plan.is(TablePlan.Trait.SHARED_KEY));
    }

    /** The last writes to some tables, as far as their servers tell. */
    public static String writes(List<Relation> relations) {
        Fingerprints writes = new Fingerprints();
        relations.forEach(relation -> writes.add(relation.stats().writeMark()));
        return writes.hash();
    }

    private static String definition(TablePlan plan, boolean sidesApart) {
        Fingerprints definition = new Fingerprints();
        definition.add(
                METHOD,
                plan.layout().identity(),
                sidesApart,
                plan.is(TablePlan.Trait.NO_ROWS),
                plan.target().encoding().checksum());
        plan.layout().columns().forEach(column -> definition.add(column.name(), column.kind(), column.charset()));
        for (Relation relation : plan.relations()) {
            for (Column column : relation.table().columns()) {
                definition.add(
                        column.name(),
                        column.type().declaration(),
                        column.type().collation(),
                        column.nullable(),
                        column.generated() == null ? null : column.generated().expression());
            }
            ScanKey key = relation.key();
            definition.add(
                    key == null
                            ? null
                            : key.columns().stream()
                                    .map(column -> column.column().name())
                                    .toList());
        }
        return definition.hash();
    }

    private void add(@Nullable Object... parts) {
        for (Object part : parts) {
            String text = String.valueOf(part);
            hasher.putInt(text.length()).putUnencodedChars(text);
        }
    }

    private String hash() {
        return hasher.hash().toString().substring(0, 32);
    }

    /** The hashes of one table. */
    public record OfTable(String definition, String writes) {}
}
