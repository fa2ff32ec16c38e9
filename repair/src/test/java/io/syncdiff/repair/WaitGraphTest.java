package io.syncdiff.repair;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitGraphTest {
    @Test
    void aRowMovesOnlyOnceItsHoldersHaveMovedOrAreAside() {
        Random random = new Random(11);
        for (int round = 0; round < 500; round++) {
            int size = 2 + random.nextInt(20);
            int[][] edges = IntStream.range(0, random.nextInt(2 * size))
                    .mapToObj(i -> random.ints(0, size).distinct().limit(2).toArray())
                    .toArray(int[][]::new);
            WaitGraph graph = new WaitGraph(size, edges.length);
            for (int[] edge : edges) {
                graph.waits(edge[0], edge[1]);
            }
            graph.block(random.nextInt(size));
            graph.solve(round % 2 == 0);
            for (int[] edge : edges) {
                if (!graph.isBlocked(edge[0])) {
                    int freedAt = graph.asideAt(edge[1]) < 0 ? graph.rank(edge[1]) + 1 : graph.asideAt(edge[1]);
                    assertThat(graph.isBlocked(edge[1])).isFalse();
                    assertThat(freedAt).isLessThanOrEqualTo(graph.rank(edge[0]));
                    assertThat(graph.asideAt(edge[1]) < 0 || round % 2 == 0).isTrue();
                }
            }
        }
    }

    @Test
    void aRingOfAMillionRowsNeedsOneAside() {
        int size = 1_000_000;
        WaitGraph graph = new WaitGraph(size, size);
        IntStream.range(0, size).forEach(row -> graph.waits(row, (row + 1) % size));
        graph.solve(true);
        assertThat(IntStream.range(0, size).filter(row -> graph.asideAt(row) >= 0))
                .containsExactly(0);
    }
}
