package io.syncdiff.core.run;

import io.syncdiff.core.engine.Comparison;
import io.syncdiff.core.engine.Options;
import io.syncdiff.core.engine.SelectedTable;
import io.syncdiff.core.engine.TableOptions;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Location;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.schema.shard.ShardVersions;
import io.syncdiff.schema.structure.CatalogTable;
import io.syncdiff.schema.structure.ColumnRules;
import io.syncdiff.schema.structure.Findings;
import io.syncdiff.schema.structure.SchemaMatch;
import io.syncdiff.schema.structure.StructureCheck;
import io.syncdiff.schema.structure.TableMatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The findings about the selected tables' and schemas' definitions, marked where the user has accepted them. */
public record Structure(Map<TableName, List<Finding>> byTable, List<Finding> others) {

    /** Compares what the comparison's mode asks for. A table that cannot be read has no findings. */
    public static Structure compare(Comparison comparison) {
        Options options = comparison.setup().options();
        Map<TableName, List<Finding>> byTable = new HashMap<>();
        List<TableMatch> matches = new ArrayList<>();
        for (SelectedTable table : comparison.tables()) {
            if (table.readable() && !(table.isOneSided() && options.skipOneSided())) {
                TableMatch match = match(comparison, table);
                List<Finding> presence = StructureCheck.presence(match);
                byTable.put(table.name(), presence);
                // Who accepts a missing table does not want to hear of its triggers either.
                if (!table.isOneSided() || presence.stream().noneMatch(options.accepted())) {
                    matches.add(match);
                }
            }
        }
        List<Finding> others = List.of();
        if (options.mode() != Mode.DATA_ONLY) {
            Findings findings = StructureCheck.run(comparison.instances().target(), matches, schemas(comparison));
            byTable.putAll(findings.byTable());
            others = findings.others();
        }
        byTable.replaceAll((table, findings) -> marked(findings, options));
        return new Structure(byTable, marked(others, options));
    }

    /**
     * The schema versions of each table that a source has.
     *
     * @throws DiffException if a selected table cannot be read
     */
    public static List<ShardVersions> versions(Comparison comparison) {
        Options options = comparison.setup().options();
        List<TableMatch> matches = new ArrayList<>();
        for (SelectedTable table : comparison.tables()) {
            if (!table.readable()) {
                throw new DiffException(
                        DiffException.Code.NO_VERDICT,
                        Printable.of(table.name().toString()) + ": "
                                + String.join(" ", table.coverage().gaps()));
            } else if (!table.isOneSided() || !options.skipOneSided()) {
                matches.add(match(comparison, table));
            }
        }
        if (!comparison.gaps().isEmpty()) {
            throw new DiffException(DiffException.Code.NO_VERDICT, String.join(" ", comparison.gaps()));
        }
        return StructureCheck.versions(comparison.instances().target(), matches, options.accepted());
    }

    private static List<Finding> marked(List<Finding> findings, Options options) {
        return findings.stream()
                .map(finding -> options.accepted().test(finding) ? finding.accept() : finding)
                .toList();
    }

    private static TableMatch match(Comparison comparison, SelectedTable table) {
        TableOptions options = table.pair().options();
        List<String> origin = table.pair().sources().stream()
                .flatMap(source -> source.originColumns().keySet().stream())
                .toList();
        Location target = new Location(comparison.instances().target().name(), table.name());
        return new TableMatch(
                table.name(),
                table.pair().onTarget() ? read(comparison, target) : null,
                table.sources().stream().map(source -> read(comparison, source)).toList(),
                Objects.equals(options, TableOptions.NONE) && origin.isEmpty()
                        ? ColumnRules.NONE
                        : new ColumnRules(Set.copyOf(options.ignoredColumns()), options.renamedColumns(), origin));
    }

    private static CatalogTable read(Comparison comparison, Location location) {
        return new CatalogTable(
                comparison.instances().named(location.instance()),
                comparison.catalogs().table(location).orElseThrow(),
                comparison.catalogs().stats(location));
    }

    private static List<SchemaMatch> schemas(Comparison comparison) {
        return comparison.pairs().wholeSchemas().stream()
                .map(pair -> new SchemaMatch(
                        comparison.instances().named(pair.source().instance()),
                        pair.source().name(),
                        pair.target()))
                .toList();
    }

    /** Whether any finding makes the verdict "different". */
    public boolean differs() {
        return Stream.concat(byTable.values().stream().flatMap(List::stream), others.stream())
                .anyMatch(Finding::isDifference);
    }

    /** The findings about a target table. */
    public List<Finding> of(TableName table) {
        return byTable.getOrDefault(table, List.of());
    }
}
