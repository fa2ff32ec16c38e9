package io.syncdiff.live;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.syncdiff.core.check.Checks;
import io.syncdiff.core.check.Chunk;
import io.syncdiff.core.check.ChunkSink;
import io.syncdiff.core.check.Outcome.Failure;
import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.core.engine.Setup;
import io.syncdiff.core.engine.TablePlan;
import io.syncdiff.core.run.Fingerprints;
import io.syncdiff.core.run.Structure;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Key;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Connections;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The engine's view of the selected tables and their structure, as of one moment. */
final class Plan {
    /** A range with one of these can come to select other rows while no row of its table changes. */
    private static final Pattern SHIFTING = Pattern.compile(
            "(?i)\\b(select|table|now|sysdate|rand|cur(date|time)|(current|utc|unix)_\\w+|localtime(stamp)?)\\b|@");

    private final Comparison comparison;
    private final Structure findings;
    private final Map<TableName, Shape> shapes = new LinkedHashMap<>();
    private final Map<TableName, TablePlan> plans = new LinkedHashMap<>();

    /** Reads the catalogs. All plans of one run are given the time at which it began, which is their {@code NOW()}. */
    Plan(Setup setup, Connections connections, Instant began) {
        comparison = new Comparison(setup, connections);
        comparison.pinClock(began.getEpochSecond());
        Structure found = Structure.compare(comparison);
        findings = new Structure(Maps.transformValues(found.byTable(), Plan::withoutCounters), found.others());
        for (SelectedTable table : comparison.tables()) {
            TablePlan plan = table.plan();
            if (plan != null) {
                String ranges =
                        table.coverage().sourceRange() + " " + table.coverage().targetRange();
                String definition = Fingerprints.of(plan).definition()
                        + Fingerprints.settings(comparison, List.of(table))
                        + (SHIFTING.matcher(ranges).find() ? began : "");
                plans.put(table.name(), plan);
                shapes.put(table.name(), Shape.of(plan, definition));
            }
        }
    }

    Comparison comparison() {
        return comparison;
    }

    Structure findings() {
        return findings;
    }

    /** The tables whose rows can be compared. */
    List<Shape> shapes() {
        return List.copyOf(shapes.values());
    }

    boolean has(Shape shape) {
        Shape own = shapes.get(shape.name());
        return own != null && own.definition().equals(shape.definition());
    }

    TablePlan of(Shape shape) {
        return requireNonNull(plans.get(shape.name()));
    }

    boolean structureDiffers() {
        return findings.differs();
    }

    /**
     * Compares the rows with these keys.
     *
     * @throws DiffException unless all were read
     */
    void read(Shape shape, List<Key> keys, ChunkSink sink) {
        Failure failure = Checks.check(of(shape), new Chunk.Keys(keys), sink).failure();
        if (failure != null) {
            throw new DiffException(failure.code(), failure.message());
        }
    }

    /** A lagging target's AUTO_INCREMENT counter is always behind, so that is shown but is no difference. */
    private static List<Finding> withoutCounters(List<Finding> all) {
        return all.stream()
                .map(finding -> finding.kind() == Finding.Kind.AUTO_INCREMENT_COUNTER ? finding.accept() : finding)
                .toList();
    }
}
