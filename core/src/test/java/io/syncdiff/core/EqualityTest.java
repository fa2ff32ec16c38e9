package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.core.connect.Login;
import io.syncdiff.core.engine.Pairing;
import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Index;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableName;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Records that spell out their equality, to spare a new JVM its making, must still heed every component. */
class EqualityTest {
    static Stream<Arguments> unlikeInEveryComponent() {
        Column column = new Column("a", ColumnType.parse("int", null, null), false, null, null, null, Set.of());
        Index index = new Index("i", false, "BTREE", List.of(), true);
        Key key = new Key(new byte[][] {{1}});
        return Stream.of(
                Arguments.of(new TableName("a", "b"), new TableName("A", "B")),
                Arguments.of(new Pairing.Schema("a", "b"), new Pairing.Schema("A", "B")),
                Arguments.of(KeyRange.ALL, new KeyRange(key, key)),
                Arguments.of(
                        new Table(new TableName("a", "b"), List.of(), List.of(), "InnoDB", null, false),
                        new Table(new TableName("a", "c"), List.of(column), List.of(index), "Aria", "binary", true)),
                Arguments.of(
                        new Login("a", 1, "u", "p", Tls.PREFERRED, Map.of()),
                        new Login("b", 2, "v", "q", Tls.of(Tls.Mode.REQUIRED), Map.of("k", "v"))));
    }

    @ParameterizedTest
    @MethodSource("unlikeInEveryComponent")
    void eachComponentCounts(Record one, Record other) throws ReflectiveOperationException {
        assertThat(mix(one, other, "")).isEqualTo(one).hasSameHashCodeAs(one);
        for (RecordComponent component : one.getClass().getRecordComponents()) {
            assertThat(mix(one, other, component.getName()))
                    .as(component.getName())
                    .isNotEqualTo(one);
        }
    }

    /** A copy of the first with the named component of the second. */
    private static Record mix(Record one, Record other, String name) throws ReflectiveOperationException {
        RecordComponent[] components = one.getClass().getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            values[i] =
                    components[i].getAccessor().invoke(components[i].getName().equals(name) ? other : one);
        }
        return one.getClass()
                .getDeclaredConstructor(
                        Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(values);
    }
}
