package io.syncdiff.bench;

import io.syncdiff.bench.data.Dataset;
import io.syncdiff.bench.data.Drift;
import io.syncdiff.bench.data.Shape;
import java.time.Duration;
import java.util.List;

/** What the speed suite times. */
enum Workload {
    EQUAL("equal rows", 0, 0),
    SCATTERED("1 in 10,000 differs", 10_000, 0),
    DENSE("1 in 25 differs", 25, 0),
    TABLES("many small tables", 0, 0),
    UNLIKE_TABLES("many small tables, no two alike", 0, 0),
    WIDE("wide rows", 0, 0),
    SHARDS("16 shards", 0, 0),
    KEYLESS("no key", 0, 0),
    FAR_EQUAL("equal rows, 20 ms away", 0, 20),
    FAR_SCATTERED("1 in 10,000 differs, 20 ms away", 10_000, 20);

    private final String title;
    private final int differing;
    private final int roundTripMillis;

    Workload(String title, int differing, int roundTripMillis) {
        this.title = title;
        this.differing = differing;
        this.roundTripMillis = roundTripMillis;
    }

    Duration roundTrip() {
        return Duration.ofMillis(roundTripMillis);
    }

    List<Dataset> datasets(Settings settings) {
        List<Dataset> equal =
                switch (this) {
                    case TABLES -> List.of(Dataset.of(Shape.INTEGER, 200).inTables((int) settings.scaled(1_000)));
                    case UNLIKE_TABLES ->
                        List.of(Dataset.of(Shape.INTEGER, 200).inUnlikeTables((int) settings.scaled(1_000)));
                    case WIDE -> List.of(Dataset.of(Shape.WIDE, settings.scaled(200_000)));
                    case SHARDS ->
                        List.of(Dataset.of(Shape.INTEGER, settings.rows).inShards(16));
                    case KEYLESS -> List.of(Dataset.of(Shape.KEYLESS, settings.rows));
                    default ->
                        settings.keys.stream()
                                .map(key -> Dataset.of(key, settings.rows))
                                .toList();
                };
        Drift drift = Drift.oneIn(settings.differing == null ? differing : settings.differing);
        return equal.stream().map(data -> data.with(drift)).toList();
    }

    String title(Dataset data) {
        return switch (this) {
            case TABLES, UNLIKE_TABLES, WIDE, SHARDS, KEYLESS -> title;
            default -> title + ", " + data.shape().id() + " key";
        };
    }
}
