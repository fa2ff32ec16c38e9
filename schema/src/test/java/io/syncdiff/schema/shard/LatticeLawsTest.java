package io.syncdiff.schema.shard;

import static io.syncdiff.schema.shard.Ordering.Ordered.EQUAL;
import static io.syncdiff.schema.shard.Ordering.Ordered.GREATER;
import static io.syncdiff.schema.shard.Ordering.Ordered.LESS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The schemas are drawn from few parts, so that many of them are comparable. */
class LatticeLawsTest {
    @Provide
    Arbitrary<TableSchema> schemas() {
        return Combinators.combine(
                        Arbitraries.of(
                                "a INT NOT NULL",
                                "a BIGINT NOT NULL",
                                "a INT",
                                "A BIGINT",
                                "a BIGINT DEFAULT 1",
                                "a INT DEFAULT 2"),
                        Arbitraries.of("", "b CHAR(2)", "b CHAR(4)", "b CHAR(2) NOT NULL", "b CHAR(4) DEFAULT 'x'"),
                        Arbitraries.of("", "", "c ENUM('x')", "c ENUM('x','y')"),
                        Arbitraries.of("", "", "KEY k (a)", "UNIQUE k (a)"))
                .as((a, b, c, key) -> TableSchemaTest.schema(
                        Stream.of(a, b, c, key).filter(part -> !part.isEmpty()).collect(joining(", "))));
    }

    private static Optional<TableSchema> join(TableSchema... schemas) {
        return TableSchema.join(List.of(schemas)).toOptional();
    }

    /** Whether a join of these gives a column a default that none of them has. */
    private static boolean needsFilling(TableSchema... schemas) {
        return Stream.of(schemas).anyMatch(schema -> !schema.columns().containsKey("b"))
                && Stream.of(schemas)
                        .map(schema -> schema.columns().get("b"))
                        .anyMatch(b -> b != null && !b.nullable());
    }

    @Property(seed = "1", tries = 200)
    void schemaIsItsOwnJoinAndSurvivesBeingWritten(@ForAll("schemas") TableSchema a) {
        assertThat(a.compare(a)).isEqualTo(EQUAL);
        assertThat(join(a, a)).contains(a);
        assertThat(TableSchema.parse("CREATE TABLE t " + a)).isEqualTo(a).hasSameHashCodeAs(a);
    }

    @Property(seed = "2")
    void orderIsAntisymmetricAndAgreesWithTheJoin(@ForAll("schemas") TableSchema a, @ForAll("schemas") TableSchema b) {
        assertThat(a.compare(b) == LESS).isEqualTo(b.compare(a) == GREATER);
        assertThat(a.compare(b) == EQUAL).isEqualTo(a.equals(b));
        assertThat(a.compare(b).atMost()).isEqualTo(join(a, b).equals(Optional.of(b)));
    }

    @Property(seed = "3", tries = 6000, maxDiscardRatio = 300)
    void orderIsTransitive(
            @ForAll("schemas") TableSchema a, @ForAll("schemas") TableSchema b, @ForAll("schemas") TableSchema c) {
        Assume.that(a.compare(b).atMost() && b.compare(c).atMost());
        assertThat(a.compare(c).atMost()).isTrue();
    }

    @Property(seed = "4")
    void joinIsAnUpperBoundWhateverTheOrderOfItsInputs(
            @ForAll("schemas") TableSchema a, @ForAll("schemas") TableSchema b, @ForAll("schemas") TableSchema c) {
        Optional<TableSchema> join = join(a, b, c);
        assertThat(List.of(join(b, a, c), join(c, b, a), join(a, c, b))).containsOnly(join);
        join.ifPresent(bound -> assertThat(List.of(a, b, c))
                .allMatch(schema -> schema.compare(bound).atMost()));
    }

    @Property(seed = "5", tries = 4000, maxDiscardRatio = 100)
    void joinIsTheLeastUpperBound(
            @ForAll("schemas") TableSchema a, @ForAll("schemas") TableSchema b, @ForAll("schemas") TableSchema c) {
        Assume.that(a.compare(c).atMost() && b.compare(c).atMost() && !needsFilling(a, b));
        assertThat(join(a, b).orElseThrow().compare(c).atMost()).isTrue();
    }

    @Property(seed = "6")
    void joinIsAssociative(
            @ForAll("schemas") TableSchema a, @ForAll("schemas") TableSchema b, @ForAll("schemas") TableSchema c) {
        Assume.that(!needsFilling(a, b, c));
        assertThat(join(a, b).flatMap(ab -> join(ab, c)))
                .isEqualTo(join(b, c).flatMap(bc -> join(a, bc)))
                .isEqualTo(join(a, b, c));
    }
}
