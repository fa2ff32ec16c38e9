package io.syncdiff.report.diagnosis;

import io.syncdiff.model.Location;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Keeps the first rows of each kind, and room for changed rows that no pattern fits, which need a person most. */
final class Samples {
    private static final int ROWS_OF_A_KIND = 2;
    private static final int CELLS_IN_A_ROW = 5;

    /** Past this, a kind gets one sample only. Results hold the samples of every table. */
    private static final int CHARACTER_BUDGET = 1000;

    private final List<Sample> kept = new ArrayList<>();
    private final Map<Slot, Integer> filled = new HashMap<>();
    private int characters;

    void offer(RowDifference difference, boolean recognised) {
        Sample.Kind kind = Sample.Kind.of(difference);
        Slot slot = new Slot(kind, recognised);
        if (filled.getOrDefault(slot, 0) >= (characters < CHARACTER_BUDGET ? ROWS_OF_A_KIND : 1)) {
            return;
        }
        filled.merge(slot, 1, Integer::sum);
        Sample sample = new Sample(kind, Excerpts.key(difference.row()), shards(difference), cells(difference));
        kept.add(sample);
        characters += sample.key().length();
        for (Sample.Cell cell : sample.cells()) {
            characters += String.valueOf(cell.source()).length()
                    + String.valueOf(cell.target()).length();
        }
    }

    List<Sample> list() {
        return kept.stream().sorted(Comparator.comparing(Sample::kind)).toList();
    }

    private static List<Location> shards(RowDifference difference) {
        if (difference instanceof RowDifference.Conflict conflict) {
            return conflict.sources().stream().map(Row::origin).limit(8).toList();
        }
        Row row = difference.row();
        boolean sharded = row.layout().origins().size() > 2 && !(difference instanceof RowDifference.Extra);
        return sharded ? List.of(row.origin()) : List.of();
    }

    private static List<Sample.Cell> cells(RowDifference difference) {
        if (difference instanceof RowDifference.Changed changed) {
            return changed.columns().stream()
                    .limit(CELLS_IN_A_ROW)
                    .map(column -> Excerpts.cell(changed.source(), changed.target(), column))
                    .toList();
        }
        Row row = difference.row();
        RowLayout layout = row.layout();
        return IntStream.range(0, layout.columns().size())
                .filter(column -> !layout.identity().contains(column))
                .limit(CELLS_IN_A_ROW)
                .mapToObj(column -> {
                    String name = layout.columns().get(column).name();
                    String value = Excerpts.value(row, column);
                    return difference instanceof RowDifference.Extra
                            ? new Sample.Cell(name, null, value)
                            : new Sample.Cell(name, value, null);
                })
                .toList();
    }

    private record Slot(Sample.Kind kind, boolean recognised) {}
}
