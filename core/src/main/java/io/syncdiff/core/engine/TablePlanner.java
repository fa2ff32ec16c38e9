package io.syncdiff.core.engine;

import static java.util.Objects.requireNonNull;

import io.syncdiff.core.engine.TablePlan.Trait;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Mode;
import io.syncdiff.model.RowLayout;
import io.syncdiff.mysql.Encoding;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.KeyLookup;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.Relation;
import io.syncdiff.mysql.ScanKey;
import io.syncdiff.splitter.Strategy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides how one table is compared. */
final class TablePlanner {
    private static final long SMALL_ROWS = 4000;
    private static final long SMALL_BYTES = 2 << 20;

    private final Blueprint blueprint;
    private final Fit fit;
    private final ColumnMatch match;
    private final TableOptions table;
    private final Options run;
    private final List<Member> members;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    TablePlanner(Blueprint blueprint, Function<String, Instance> instances, Fit fit, Options run) {
        this.blueprint = blueprint;
        this.fit = fit;
        this.match = fit.match();
        this.table = blueprint.options();
        this.run = run;
        this.members = blueprint.members(instances);
    }

    TablePlan plan() {
        Identity identity = fit.identity();
        boolean partial = !match.partial().isEmpty();
        mark(Trait.COUNTS_ONLY, run.mode() == Mode.COUNTS_ONLY);
        mark(Trait.NO_ROWS, traits.contains(Trait.COUNTS_ONLY) || (!partial && isChecksumOnly()));
        mark(Trait.NO_DIGESTS, partial && !traits.contains(Trait.NO_ROWS));
        boolean apart = traits.contains(Trait.NO_ROWS) || run.strategy() == Strategy.HASH;
        KeyChoice.Shared shared = apart ? null : fit.sharedKey().orElse(null);
        mark(Trait.SHARED_KEY, shared != null);
        mark(Trait.SMALL, isSmall() && !apart && !partial);
        mark(Trait.TOTALS, shared == null && !traits.contains(Trait.SMALL) && !traits.contains(Trait.NO_DIGESTS));
        mark(Trait.SYMMETRIC_IDENTITY, identity != null && identity.symmetric());
        mark(
                Trait.IDENTITY_FIXES_RANGE,
                identity != null && (shared == null || identity.fixes(shared.positions(), match)));

        List<@Nullable ScanKey> keys = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            ScanKey key =
                    shared == null ? fit.ownKey(i).orElse(null) : shared.keys().get(i);
            keys.add(key != null && blueprint.isSelective(i) ? new ScanKey(key.columns(), null) : key);
        }
        boolean paired = shared != null && members.size() == 2;
        mark(
                Trait.RISING,
                paired
                        && scansInOrder(1, keys.get(1))
                        && !requireNonNull(keys.get(1)).isDescending());
        boolean ordered = paired
                && scansByPrimaryKey(0, keys.get(0))
                && scansByPrimaryKey(1, keys.get(1))
                && requireNonNull(keys.get(0)).isDescending()
                        == requireNonNull(keys.get(1)).isDescending();
        Encoding encoding = new Encoding(
                run.checksum(),
                ordered,
                match.forms(),
                members.stream().map(Member::instance).collect(Collectors.toSet()),
                members.stream()
                        .mapToLong(member -> member.stats().bytesPerRow())
                        .max()
                        .orElseThrow());

        RowLayout layout = new RowLayout(
                members.get(0).table().name(),
                match.columns(),
                identity == null ? List.of() : identity.columns(),
                members.stream().map(Member::location).toList());
        List<Relation> relations = new ArrayList<>();
        List<KeyLookup> lookups = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            relations.add(new Relation(
                    member.instance(),
                    member.table(),
                    member.stats(),
                    layout,
                    i,
                    match.fields(i),
                    member.range(),
                    keys.get(i),
                    encoding));
            if (identity != null) {
                lookups.add(new KeyLookup(relations.get(i), identity.lookup(i, shared != null)));
            }
        }
        return new TablePlan(
                layout,
                relations,
                lookups,
                traits,
                run.strategy(),
                new Pace(
                        relations,
                        !traits.contains(Trait.TOTALS),
                        table.chunkRows(),
                        run.limits().rowsPerSecond()),
                blueprint);
    }

    private void mark(Trait trait, boolean holds) {
        if (holds) {
            traits.add(trait);
        }
    }

    /** Between two TiDBs, a run that wants no repairs reads no rows, wherever a digest cannot cry wolf. */
    private boolean isChecksumOnly() {
        return !run.output().fixFiles()
                && !run.output().rowLines()
                && members.stream().allMatch(member -> member.instance().product() == Product.TIDB)
                && match.columns().stream().allMatch(ComparedColumn::isExact);
    }

    private boolean isSmall() {
        long rows = members.stream().mapToLong(member -> member.stats().rows()).sum();
        long bytes =
                members.stream().mapToLong(member -> member.stats().bytes()).sum();
        // The estimate for a table of a few rows can be 0, so a chunk size that small always splits.
        boolean fitsChunk = table.chunkRows() == 0 || table.chunkRows() > rows + 200;
        long rate = run.limits().rowsPerSecond();
        boolean fitsRate = rate == 0 || rate > rows + 200;
        return rows <= 2 * SMALL_ROWS && bytes <= 2 * SMALL_BYTES && fitsChunk && fitsRate;
    }

    private boolean scansInOrder(int member, @Nullable ScanKey key) {
        Member scanned = members.get(member);
        return key != null
                && key.isWalkable()
                && !scanned.table().partitioned()
                && scanned.table().engine().equals("InnoDB")
                && scanned.instance().product() != Product.TIDB
                && requireNonNull(key.index()).isPrimary();
    }

    private boolean scansByPrimaryKey(int member, @Nullable ScanKey key) {
        return key != null
                && scansInOrder(member, key)
                && requireNonNull(key.index()).parts().size() == key.columns().size();
    }
}
