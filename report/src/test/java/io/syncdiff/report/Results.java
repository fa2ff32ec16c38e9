package io.syncdiff.report;

import static io.syncdiff.report.Rows.column;

import io.syncdiff.model.Checksum;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Coverage;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Location;
import io.syncdiff.model.Method;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Region;
import io.syncdiff.model.RepairCounts;
import io.syncdiff.model.ServerInfo;
import io.syncdiff.model.Side;
import io.syncdiff.model.TableName;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import io.syncdiff.report.diagnosis.Diagnoser;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Results to write reports of. */
final class Results {
    /** Markup, a terminal escape, a change of direction, a line break, and characters that XML forbids. */
    static final String HOSTILE = "</script><img src=x onerror=alert(1)>\"'&]]>`\u001B[2J\u202E\nDROP\0\uFFFF";

    static final Key BOUND = Key.of(BigInteger.valueOf(770_077));

    private Results() {}

    static DiffResult run(Mode mode, List<TableResult> tables, Finding... objectFindings) {
        Instant began = Instant.parse("2027-01-02T08:00:00Z");
        return new DiffResult(
                mode,
                false,
                began,
                began.plusMillis(1500),
                List.of(
                        new ServerInfo("old", Side.SOURCE, "db1:3306", "check", "5.7.44", null, "ANSI"),
                        new ServerInfo("new", Side.TARGET, "db2:4000", "check", "8.4.2", "4455", null)),
                tables,
                List.of(objectFindings),
                List.of(),
                List.of(),
                Path.of("out", "fix-on-new"));
    }

    static DiffResult run(TableResult... tables) {
        return run(Mode.FULL, List.of(tables));
    }

    /** One table of each sort, and a finding of each grade. */
    static DiffResult mixed(String name, String value) {
        return run(
                Mode.FULL,
                List.of(damaged(name, value), equal("items", 12), unread("logs"), skipped("old_logs")),
                finding(
                        Finding.Grade.DIFFERENCE,
                        name + "_v",
                        "CREATE VIEW " + name(name).quoted() + " AS SELECT 1"),
                finding(Finding.Grade.NOTICE, name + "_n", null),
                finding(Finding.Grade.UNCHECKED, name + "_u", "GRANT TRIGGER ON `shop`.* TO 'check'"));
    }

    static Finding finding(Finding.Grade grade, String object, String remedy) {
        return new Finding(
                Finding.Kind.MISSING_TABLE, grade, name(object), "", "the target lacks " + object, remedy, false);
    }

    static TableResult equal(String table, long rows) {
        return plain(table, false, Verdict.EQUAL, Counts.rows(rows, rows), List.of());
    }

    /** A table of a run that reads no values. */
    static TableResult unproved(String table) {
        return plain(table, false, Verdict.UNKNOWN, Counts.rows(5, 5), List.of());
    }

    static TableResult unread(String table) {
        return plain(table, false, Verdict.UNKNOWN, Counts.rows(3, 3), List.of("the connection was lost"));
    }

    static TableResult skipped(String table) {
        return plain(table, true, Verdict.UNKNOWN, Counts.NONE, List.of());
    }

    /** A table with a shifted time in two rows, the given value lost from one, a missing tail and an extra row. */
    static TableResult damaged(String table, String value) {
        Rows rows = Rows.of(name(table), column(table + "_note", "text"), column("paid", "datetime"));
        Diagnoser diagnoser = new Diagnoser(rows.layout());
        diagnoser.accept(rows.changed(770_001, value, "2024-05-01 12:00:00", "other", "2024-05-01 20:00:00"), 0);
        diagnoser.accept(rows.changed(770_002, "", "2024-05-02 12:00:00", "", "2024-05-02 20:00:00"), 1);
        diagnoser.accept(rows.extra(770_100, value, null), -1);
        diagnoser.accept(rows.missing(770_999, value, null), 999);
        List<KeyRange> ranges = KeyRange.ALL.cutAt(List.of(BOUND, Key.of(BigInteger.valueOf(770_090))));
        List<Region> regions = List.of(
                new Region(ranges.get(0), "770077", new Counts(100, 100, 0, 0, 2, 0, 0), true),
                new Region(ranges.get(1), "770090", Counts.rows(700, 700), true),
                new Region(ranges.get(2), "", new Counts(200, 200, 1, 1, 0, 0, 0), true));
        Counts counts = regions.stream().map(Region::counts).reduce(Counts.NONE, Counts::plus);
        return new TableResult(
                name(table),
                List.of(new Location("old", name(table))),
                true,
                false,
                Verdict.DIFFERENT,
                counts,
                List.of(),
                new Coverage(
                        List.of("etag"),
                        List.of(),
                        List.of(),
                        Map.of("x", 1e-9),
                        "id > 0",
                        "id > 0",
                        List.of(),
                        true,
                        false),
                method(),
                regions,
                diagnoser.finish(counts, true),
                new RepairCounts(3, 0, Map.of("the row lies outside the range", 1L)));
    }

    private static TableResult plain(String table, boolean skipped, Verdict verdict, Counts counts, List<String> gaps) {
        return new TableResult(
                name(table),
                List.of(new Location("old", name(table))),
                !skipped,
                skipped,
                verdict,
                counts,
                List.of(),
                new Coverage(List.of(), List.of(), List.of(), Map.of(), "", "", gaps, false, false),
                skipped ? null : method(),
                List.of(),
                Diagnosis.NONE,
                RepairCounts.NONE);
    }

    private static Method method() {
        return new Method(List.of("id"), List.of("id"), "integer", Checksum.SHA256, true, 1, 3 << 19);
    }

    private static TableName name(String table) {
        return new TableName("shop", table);
    }
}
