package io.syncdiff.report.diagnosis;

import static io.syncdiff.report.Rows.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.syncdiff.model.Cause;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.report.Rows;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuePatternsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "NULL", textBlock = """
            datetime      | 2024-02-28 20:00:00   | 2024-02-29 04:00:00   | Constant time shift: the target is 8 h later
            datetime      | 2024-01-01 05:30:00   | 2024-01-01 00:00:00   | Constant time shift: the target is 5 h 30 min earlier
            time          | -01:00:00             | 01:00:00              | Constant time shift: the target is 2 h later
            date          | 2024-03-01            | 2024-02-29            | Constant time shift: the target is 1 d earlier
            datetime      | 2024-01-01 00:00:10   | 2024-01-01 00:00:37   | Constant time shift: the target is 27 s later
            datetime(3)   | 2024-12-31 23:59:59.600 | 2025-01-01 00:00:00.000 | Lost precision: fewer fractional seconds
            time(6)       | 10:00:00.123999       | 10:00:00.123000       | Lost precision: fewer fractional seconds
            time(1)       | -10:00:00.9           | -10:00:00.0           | Lost precision: fewer fractional seconds
            datetime      | 2024-01-01 10:11:12   | 2024-01-01 00:00:00   | Lost precision: the time of day was dropped
            varchar(40)   | Zoë Müller            | ZoÃ« MÃ¼ller          | Text decoded in the wrong charset: UTF-8 read as latin1
            varchar(40)   | Ádám                  | Ã\u0081dÃ¡m           | Text decoded in the wrong charset: UTF-8 read as latin1
            varchar(40)   | é                     | ÃƒÂ©                  | Text decoded in the wrong charset: UTF-8 read as latin1, twice
            varchar(40)   | Ãœber                 | Über                  | Text decoded in the wrong charset: the source holds UTF-8 read as latin1, and the target the mended text
            varchar(40)   | Мир                   | РњРёСЂ                | Text decoded in the wrong charset: UTF-8 read as cp1251
            varchar(40)   | Мир                   | Ìèð                   | Text decoded in the wrong charset: cp1251 read as latin1
            json          | {"a": "é"}            | {"a": "Ã©"}           | Text decoded in the wrong charset: UTF-8 read as latin1
            varchar(40)   | café 東京?             | café ???              | Characters replaced by ?
            varchar(40)   | ok 😀!                | ok ????!              | Characters replaced by ?
            varchar(40)   | ok 😀!                | ok ?!                 | Characters replaced by ?
            varchar(40)   | ok 😀 then            | 'ok '                 | Truncation: cut at the first four-byte character
            varchar(40)   | Wolfeschlegel         | Wolfes                | Truncation: cut at 6 characters
            varbinary(9)  | abcdef                | abc                   | Truncation: cut at 3 bytes
            varchar(40)   | 'a b  '               | a b                   | Trailing spaces: removed
            varchar(40)   | a                     | 'a   '                | Trailing spaces: added
            varchar(40)   | Émile@Example.org     | émile@example.org     | Letter case changed
            decimal(9,4)  | 12.3456               | 12.3500               | Lost precision: fewer decimal places
            decimal(9,4)  | -12.3456              | -12.3400              | Lost precision: fewer decimal places
            bigint        | 9007199254740993      | 9007199254740992      | Lost precision: passed through a DOUBLE
            int           | NULL                  | 0                     | NULL turned into a default: zero
            datetime      | NULL                  | 0000-00-00 00:00:00   | NULL turned into a default: zero
            varchar(40)   | NULL                  | ''                    | NULL turned into a default: the empty string
            varchar(40)   | NULL                  | null                  | NULL turned into a default: a word for NULL, stored as text
            date          | 0000-00-00            | NULL                  | Values turned into NULL
            """)
    void namesTheAccident(String type, String source, String target, String expected) {
        assertThat(causes(column("v", type), source, target, 5)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "NULL", textBlock = """
            varchar(40)   | Zoë Müller            | ZoÃ« Mueller
            varchar(40)   | café one              | caf? two
            varchar(40)   | abc                   | a?c
            varchar(40)   | 'a b '                | ' a b'
            varchar(40)   | abc                   | abcd
            varchar(40)   | abc                   | ''
            varchar(40)   | Émile                 | emile
            varchar(40)   | NULL                  | x
            int           | NULL                  | 10
            int           | 1234                  | 1230
            int           | 5                     | 2147483647
            decimal(9,4)  | 12.3446               | 12.3500
            datetime      | 0000-00-00 00:00:00   | 1970-01-01 00:00:00
            date          | 2023-02-30            | 2023-03-02
            """)
    void claimsNothingThatItDoesNotExplainExactly(String type, String source, String target) {
        assertThat(causes(column("v", type), source, target, 5)).isEmpty();
    }

    @Test
    void namesWhatHappensToFloatingPointNumbers() {
        ComparedColumn column = column("v", "double");
        assertThat(causes(column, 16777216.0, 16777200.0, 1))
                .containsExactly("Lost precision: rounded to six digits, as a dump prints FLOAT");
        assertThat(causes(column, 0.1, (double) 0.1f, 1)).containsExactly("Lost precision: passed through a FLOAT");
        assertThat(causes(column, 1 / 3.0, 0.333333333333333, 1))
                .containsExactly("Lost precision: rounded to 15 digits");
        assertThat(causes(column, 2.675123, 2.68, 2)).containsExactly("Lost precision: fewer decimal places");
        assertThat(causes(column, 1 / 3.0, Math.nextUp(1 / 3.0), 5)).isEmpty();
    }

    @Test
    void oneRowIsEnoughWhereTheTargetsDefinitionForcesTheChange() {
        assertThat(causes(column("v", "varchar(9)", "varchar(3)", null), "abcdef", "abc", 1))
                .containsExactly("Truncation: cut at 3 characters");
        assertThat(causes(column("v", "bigint", "int", null), "3000000000", "2147483647", 1))
                .containsExactly("Numbers clamped to a type's range");
        assertThat(causes(column("v", "int", "tinyint unsigned", null), "-4", "0", 1))
                .containsExactly("Numbers clamped to a type's range");
        assertThat(causes(column("v", "decimal(9,2)", "decimal(4,2)", null), "-123.00", "-99.99", 1))
                .containsExactly("Numbers clamped to a type's range");
        assertThat(causes(column("v", "decimal(6,2)", "decimal(6,2)", "4.5"), null, "4.50", 1))
                .containsExactly("NULL turned into a default: the column's default");
        assertThat(causes(column("v", "text"), "a\r\nb", "a\nb", 1)).containsExactly("Line endings changed");
    }

    @Test
    void oneOrdinaryEditIsNoPattern() {
        assertThat(causes(column("v", "varchar(9)"), "Anna", "Ann", 1)).isEmpty();
        assertThat(causes(column("v", "decimal(6,2)"), "4.99", "5.00", 1)).isEmpty();
        assertThat(causes(column("v", "time"), "09:00:00", "10:00:00", 1)).isEmpty();
    }

    @Test
    void aLargeValueKnownByItsHashIsTestedAgainstItsColumnsCapacity() {
        Rows rows = Rows.of(column("v", "mediumtext", "text", null));
        String source = "é".repeat(40_000);
        String hash = Hashing.sha256().hashString("é".repeat(32_767), UTF_8).toString();
        Row target = new Row(rows.layout(), 0, new byte[][] {{'1'}, hash.getBytes(UTF_8)}, new Row.State[] {
            Row.State.PLAIN, Row.State.HASHED
        });
        Diagnoser diagnoser = new Diagnoser(rows.layout());

        diagnoser.accept(new RowDifference.Changed(rows.row(1, 1, source), target, List.of(1), null), 0);

        Cause cause = diagnoser.finish(Counts.NONE, true).causes().get(0);
        assertThat(cause.description()).isEqualTo("Truncation: cut at 65535 bytes");
        assertThat(cause.example().target()).contains(hash.substring(0, 12));
    }

    @Test
    void anyTextGetsAnExcerptOfWholeCharacters() {
        Random random = new Random(7);
        int[] alphabet = "a ?é😀\r\nÃ".codePoints().toArray();
        Rows rows = Rows.of(column("v", "text"));
        for (int round = 0; round < 3000; round++) {
            String stem = text(random, alphabet, 150);
            Diagnoser diagnoser = new Diagnoser(rows.layout());
            diagnoser.accept(
                    rows.changed(1, stem + text(random, alphabet, 90) + "!", stem + text(random, alphabet, 3)), 0);
            String shown = diagnoser
                    .finish(Counts.NONE, true)
                    .samples()
                    .get(0)
                    .cells()
                    .get(0)
                    .source();
            assertThat(shown).hasSizeLessThan(90).isEqualTo(new String(shown.getBytes(UTF_8), UTF_8));
        }
    }

    private static String text(Random random, int[] alphabet, int longest) {
        int[] characters = random.ints(random.nextInt(longest), 0, alphabet.length)
                .map(i -> alphabet[i])
                .toArray();
        return new String(characters, 0, characters.length);
    }

    private static List<String> causes(ComparedColumn column, Object source, Object target, int copies) {
        Rows rows = Rows.of(column);
        Diagnoser diagnoser = new Diagnoser(rows.layout());
        for (int id = 0; id < copies; id++) {
            diagnoser.accept(rows.changed(id, source, target), id);
        }
        Diagnosis diagnosis = diagnoser.finish(Counts.rows(copies, copies), true);
        assertThat(diagnosis.unexplained()).isEqualTo(diagnosis.causes().isEmpty() ? copies : 0);
        assertThat(diagnosis.causes()).allMatch(cause -> cause.rows() == copies);
        return diagnosis.causes().stream().map(Cause::description).toList();
    }
}
