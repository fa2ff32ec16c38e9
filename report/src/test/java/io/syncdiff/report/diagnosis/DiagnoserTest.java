package io.syncdiff.report.diagnosis;

import static io.syncdiff.report.Rows.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import io.syncdiff.model.Cause;
import io.syncdiff.model.Cause.Pattern;
import io.syncdiff.model.Cluster;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.Sample;
import io.syncdiff.report.Rows;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DiagnoserTest {
    private static final String NOON = "2024-05-01 12:00:00";
    private static final DateTimeFormatter SQL_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    private final Rows rows = Rows.of(column("name", "varchar(500)"), column("seen", "datetime"));
    private final Diagnoser diagnoser = new Diagnoser(rows.layout());

    @Test
    void noDifferencesGiveNoDiagnosis() {
        assertThat(diagnoser.finish(Counts.rows(9, 9), true)).isEqualTo(Diagnosis.NONE);
    }

    @Test
    void aRowIsExplainedOnlyIfEveryChangedColumnIs() {
        diagnoser.accept(rows.changed(1, "a ", NOON, "a", "2024-05-01 14:00:00"), 0);
        diagnoser.accept(rows.changed(2, "b", NOON, "x", "2024-05-01 14:00:00"), 1);
        diagnoser.accept(rows.changed(3, "c", NOON, "c", "2024-05-01 15:00:00"), 2);
        diagnoser.accept(rows.extra(4, "d", NOON), -1);

        Diagnosis diagnosis = diagnoser.finish(Counts.rows(3, 4), true);

        assertThat(diagnosis.changesByColumn()).containsExactly(entry("seen", 3L), entry("name", 2L));
        assertThat(diagnosis.causes())
                .extracting(Cause::pattern, Cause::column, Cause::rows)
                .containsExactly(tuple(Pattern.TIME_SHIFT, "seen", 2L), tuple(Pattern.TRAILING_SPACES, "name", 1L));
        assertThat(diagnosis.unexplained()).isEqualTo(3);
        assertThat(diagnosis.causes().get(1).example()).isEqualTo(new Cause.Example("id=1", "a ", "a"));
    }

    @Test
    void runsAndTailsFollowPositionsWhateverTheKeys() {
        lose(3, 4);
        lose(10, 29);
        lose(50, 54);
        lose(97, 99);

        Diagnosis diagnosis = diagnoser.finish(Counts.rows(100, 70), true);

        assertThat(diagnosis.causes())
                .extracting(
                        Cause::description,
                        Cause::rows,
                        cause -> cause.example().key())
                .containsExactly(
                        tuple(
                                "Contiguous run of missing keys: 2 runs, the longest of 20 rows",
                                25L,
                                "id=100 to id=841"),
                        tuple("Missing tail", 3L, "id=9409 to id=9801"));
        assertThat(diagnosis.unexplained()).isEqualTo(2);
    }

    @Test
    void clustersPlaceEveryRowAndStayFew() {
        lose(10, 19);
        LongStream.range(0, 1000).forEach(i -> diagnoser.accept(rows.changed(i, "a", NOON, "b", NOON), 5000 + 3 * i));
        lose(9999, 9999);

        assertThat(diagnoser.finish(Counts.rows(10_000, 9989), true).clusters())
                .containsExactly(
                        new Cluster(10, 19, 10, 0, "id=100 to id=361"),
                        new Cluster(5000, 7997, 0, 1000, "id=0 to id=999"),
                        new Cluster(9999, 9999, 1, 0, "id=99980001"));
    }

    @Test
    void aTableThatWasNotReadToItsEndHasNoTail() {
        lose(90, 99);
        assertThat(diagnoser.finish(Counts.rows(100, 90), false).causes())
                .extracting(Cause::pattern)
                .containsExactly(Pattern.MISSING_RUN);
    }

    @Test
    void rowsWithNoPositionFormNoRunButCanEmptyATable() {
        LongStream.range(0, 10).forEach(id -> diagnoser.accept(rows.missing(id), -1));
        assertThat(diagnoser.finish(Counts.rows(11, 1), true).causes()).isEmpty();
        assertThat(diagnoser.finish(Counts.rows(10, 0), true).causes())
                .extracting(Cause::pattern, Cause::rows)
                .containsExactly(tuple(Pattern.EMPTY_TARGET, 10L));
    }

    @Test
    void conflictsNameTheirShards() {
        Rows shards = rows.sharded();
        diagnoser.accept(new RowDifference.Conflict(List.of(shards.row(1, 7), shards.row(2, 7))), -1);

        Diagnosis diagnosis = diagnoser.finish(Counts.rows(2, 1), true);

        assertThat(diagnosis.causes()).extracting(Cause::pattern).containsExactly(Pattern.SHARD_CONFLICT);
        assertThat(diagnosis.samples().get(0).shards()).hasToString("[old:shop.t, old2:shop.t]");
    }

    @Test
    void aShiftIsCountedExactlyAmidNoiseThatIsForgotten() {
        Random random = new Random(1);
        LocalDateTime noon = LocalDateTime.parse(NOON, SQL_TIME);
        for (int id = 0; id < 100_000; id++) {
            long seconds = id >= 50_000 && id % 50 == 0 ? 3600 : 100_000 + random.nextInt(100_000_000);
            diagnoser.accept(rows.changed(id, "a", NOON, "a", SQL_TIME.format(noon.plusSeconds(seconds))), id);
        }

        Diagnosis diagnosis = diagnoser.finish(Counts.rows(100_000, 100_000), true);

        assertThat(diagnosis.causes()).extracting(Cause::rows).containsExactly(1000L);
        assertThat(diagnosis.unexplained()).isEqualTo(99_000);
        assertThat(diagnosis.samples()).hasSizeLessThan(5);
    }

    @Test
    void aRowThatNoPatternFitsIsSampledHoweverLateAndAroundItsChange() {
        LongStream.range(0, 100).forEach(id -> diagnoser.accept(rows.changed(id, "a", NOON, "A", NOON), id));
        String stem = "x".repeat(200);
        diagnoser.accept(rows.changed(100, stem + "left" + stem, NOON, stem + "right" + stem, NOON), 100);

        List<Sample> samples = diagnoser.finish(Counts.rows(101, 101), true).samples();

        assertThat(samples).extracting(Sample::key).containsExactly("id=0", "id=1", "id=100");
        Sample.Cell cell = samples.get(2).cells().get(0);
        assertThat(cell.source()).matches("…x{24}leftx{52}…");
        assertThat(cell.target()).matches("…x{24}rightx{51}…");
    }

    private void lose(long first, long last) {
        LongStream.rangeClosed(first, last).forEach(rank -> diagnoser.accept(rows.missing(rank * rank), rank));
    }
}
