package io.syncdiff.spill;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    private static final Codec<Long> LONGS = new Codec<>() {
        @Override
        public void write(DataOutputStream out, Long value) throws IOException {
            out.writeLong(value);
        }

        @Override
        public Long read(DataInputStream in) throws IOException {
            return in.readLong();
        }

        @Override
        public long weight(Long value) {
            return 1;
        }
    };

    /** With a budget of 3, the larger sizes fill one and then two levels of runs. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4, 5, 256, 257, 17_000})
    void givesEveryRecordBackInOrderAsOftenAsAsked(int size) {
        List<Long> values = new Random(size).longs(size, 0, 500).boxed().toList();
        try (Spool<Long> sorted = new Spool<>(LONGS, Comparator.naturalOrder(), 3);
                Spool<Long> queue = new Spool<>(LONGS, null, 3)) {
            values.forEach(sorted::add);
            values.forEach(queue::add);

            for (int pass = 0; pass < 2; pass++) {
                assertThat(Lists.newArrayList(sorted))
                        .isEqualTo(values.stream().sorted().toList());
                assertThat(Lists.newArrayList(queue)).isEqualTo(values);
            }
            assertThat(sorted.size()).isEqualTo(size);
        }
    }
}
