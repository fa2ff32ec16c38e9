package io.syncdiff.core.converge;

import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.core.run.Scope;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Method;
import io.syncdiff.model.Region;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.mysql.ScanKey;
import io.syncdiff.report.SavedReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The ranges that a run did not find equal, as the scope of the next. Structure is compared in every run anyway. */
final class Pending implements Scope {
    private static final List<KeyRange> WHOLE = List.of(KeyRange.ALL);

    private final Map<TableName, Stretches> tables = new HashMap<>();

    private Pending() {}

    static Pending of(SavedReport report) {
        Pending pending = new Pending();
        for (SavedReport.Table table : report.tables()) {
            if (table.dataVerdict() != Verdict.EQUAL) {
                pending.add(table.name(), table.splitKey(), table.ranges());
            }
        }
        return pending;
    }

    /** With {@code boundsFromFile}, a range that could not be read may have a bound that the servers refuse. */
    static Pending of(DiffResult result, boolean boundsFromFile) {
        Pending pending = new Pending();
        for (TableResult table : result.tables()) {
            Method method = table.method();
            if (table.skipped() || table.dataVerdict() == Verdict.EQUAL || wasOutOfScope(table)) {
                continue;
            }
            if (method == null || (boundsFromFile && !table.regions().stream().allMatch(Region::complete))) {
                pending.add(table.name(), List.of(), WHOLE);
            } else {
                pending.add(
                        table.name(),
                        method.splitKey(),
                        table.regions().stream()
                                .filter(region -> !region.isEqual())
                                .map(Region::range)
                                .toList());
            }
        }
        return pending;
    }

    /** Whether the table's rows had passed, so that it is in the result for its structure alone. */
    private static boolean wasOutOfScope(TableResult table) {
        return table.method() == null
                && table.onTarget()
                && !table.sources().isEmpty()
                && table.coverage().gaps().isEmpty();
    }

    /** Neighbours become one range. A table that failed in no particular range is checked whole. */
    private void add(TableName table, List<String> key, List<KeyRange> ranges) {
        List<KeyRange> joined = new ArrayList<>();
        for (KeyRange range : new LinkedHashSet<>(ranges)) {
            int last = joined.size() - 1;
            if (last >= 0
                    && range.low() != null
                    && Objects.equals(range.low(), joined.get(last).high())) {
                joined.set(last, new KeyRange(joined.get(last).low(), range.high()));
            } else {
                joined.add(range);
            }
        }
        tables.put(table, new Stretches(key, joined.isEmpty() ? WHOLE : joined));
    }

    @Override
    public List<KeyRange> ranges(TablePlan plan) {
        Stretches stretches = tables.get(plan.name());
        if (stretches == null) {
            return List.of();
        }
        ScanKey key = plan.target().key();
        boolean usable = key != null
                && stretches.key().equals(plan.method().splitKey())
                && stretches.ranges().stream()
                        .flatMap(
                                range -> Stream.concat(Stream.ofNullable(range.low()), Stream.ofNullable(range.high())))
                        .allMatch(key::accepts);
        return usable ? stretches.ranges() : WHOLE;
    }

    /** Rows outside these ranges may have changed since they passed, so repairs of these alone would be incomplete. */
    @Override
    public boolean repairs() {
        return false;
    }

    private record Stretches(List<String> key, List<KeyRange> ranges) {}
}
