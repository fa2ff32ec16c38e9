package io.syncdiff.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardRolloutTest {
    @Test
    void lastShardAppliesADropAndReleasesARename(@TempDir Path folder) {
        String output = Example.run(ShardRollout.class, folder.resolve("drops").toString())
                .requireSuccess();

        assertThat(output)
                .startsWith("east skips\nnorth skips\nwest applies ALTER TABLE orders DROP qty\n")
                .containsSubsequence("east waits", "north waits", "east applies ALTER TABLE orders RENAME")
                .endsWith("open rollouts: 0\n");
    }
}
