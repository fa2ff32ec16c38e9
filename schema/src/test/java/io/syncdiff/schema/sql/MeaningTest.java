package io.syncdiff.schema.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeaningTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            ((`a` + (`b` * 2)))                  ; a + B * 2
            ((a - b) - c)                        ; a - b - c
            (not((s like 'a%')))                 ; s  not like 'a%'
            (not(regexp_like(s,'b')))            ; !(s regexp 'b')
            m = convert(l using utf8)            ; l = m
            isnull(a)                            ; a is null
            ((0 <> a) and ((0 <> b) or (0 = c))) ; a and (b or not c)
            concat(_utf8mb4'it\\'s',ucase(s))    ; CONCAT('it''s', upper(s))
            (a between 1 and 2) and b            ; a between 1 and 2 and b
            (d - interval (a + 1) hour)          ; d - interval a + 1 hour
            (case when a then -(1) end) + 1      ; case when a <> 0 then -1 end + 1
            cast(a as char charset utf8)         ; cast(a as char charset utf8mb3)
            """)
    void spellingsOfOneExpressionAreAlike(String one, String other) {
        assertThat(Meaning.ofExpression(one)).isEqualTo(Meaning.ofExpression(other));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            (a + b) * 2           ; a + b * 2
            a - (b - c)           ; a - b - c
            a / (b * c)           ; a / b * c
            (a or b) and c        ; a or b and c
            not (a and b)         ; not a and b
            (not a) is null       ; not a is null
            -(a + b)              ; -a + b
            a <> 0                ; a
            (a <> 0) + 1          ; a + 1
            case a when b <> 0 then 1 end ; case a when b then 1 end
            a < b                 ; b < a
            s = 'A'               ; s = 'a'
            s = 'a  b'            ; s = 'a b'
            s = '(a)'             ; s = 'a'
            s = 'ucase'           ; s = 'upper'
            s = '/* x */'         ; s = ''
            s like 'a\\%'         ; s like 'a%'
            s = _binary'a'        ; s = 'a'
            convert(b using utf8mb4) ; b
            `null` is null        ; null is null
            a = 1 and b mod 2 = 0 ; a = 1 and b
            """)
    void differentExpressionsStayApart(String one, String other) {
        assertThat(Meaning.ofExpression(one)).isNotEqualTo(Meaning.ofExpression(other));
    }

    @Test
    void nestingOfJoinsMattersOnlyOnTheRight() {
        String flat = Meaning.ofQuery("select 1 from a left join b on(x) join c on(y)");
        assertThat(Meaning.ofQuery("select 1 AS `n` from ((a left join b on((x))) join c on(y))"))
                .isEqualTo(flat);
        assertThat(Meaning.ofQuery("select 1 from (a left join (b join c on(y)) on(x))"))
                .isNotEqualTo(flat);
    }

    @Test
    void orderingFollowsTheValueBehindAnAlias() {
        String byA = Meaning.ofQuery("select t.a AS `x`,t.b AS `y` from t order by `x` limit 2,1");
        assertThat(Meaning.ofQuery("select t.a AS `x`,t.b AS `y` from t order by 1 limit 2,1"))
                .isEqualTo(byA);
        assertThat(Meaning.ofQuery("select t.a AS `y`,t.b AS `x` from t order by `x` limit 2,1"))
                .isNotEqualTo(byA);
        assertThat(Meaning.ofQuery("(select a from t limit 1) union (select b from u limit 1)"))
                .isNotEqualTo(Meaning.ofQuery("(select a from t limit 1) union select b from u limit 1"));
    }

    @Test
    void programsAreReadUnderTheirOwnMode() {
        assertThat(Meaning.ofProgram("SET `a` = 1 -- it's\n# two\n/* three */ + 2", ""))
                .isEqualTo(Meaning.ofProgram("set a=1+2", ""));
        assertThat(Meaning.ofProgram("SET a = 1--1", "")).isNotEqualTo(Meaning.ofProgram("SET a = 1", ""));
        assertThat(Meaning.ofProgram("SET a = 1 /*!50000 +1 */", "")).isNotEqualTo(Meaning.ofProgram("SET a = 1", ""));
        assertThat(Meaning.ofProgram("SELECT \"a\"", "ANSI_QUOTES"))
                .isNotEqualTo(Meaning.ofProgram("SELECT \"a\"", ""));
        assertThat(Meaning.ofProgram("SELECT '\\', 'A'", "NO_BACKSLASH_ESCAPES"))
                .isNotEqualTo(Meaning.ofProgram("SELECT '\\', 'a'", "NO_BACKSLASH_ESCAPES"));
    }
}
