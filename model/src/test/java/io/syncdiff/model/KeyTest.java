package io.syncdiff.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTest {
    @Test
    void bytesKeepNullEmptyAndBoundariesApart() {
        List<Key> keys = List.of(
                new Key(new byte[][] {null}),
                new Key(new byte[][] {{}}),
                new Key(new byte[][] {{1, 2}}),
                new Key(new byte[][] {{1}, {2}}),
                new Key(new byte[][] {{1, 2}, null}));

        assertThat(keys.stream().map(key -> Key.fromBytes(key.toBytes())))
                .containsExactlyElementsOf(keys)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"00", "7fffffff01", "fffffff0"})
    void otherBytesAreRefused(String hex) {
        assertThatThrownBy(() -> Key.fromBytes(HexFormat.of().parseHex(hex)))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
