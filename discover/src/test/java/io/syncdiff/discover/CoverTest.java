package io.syncdiff.discover;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.syncdiff.core.pairing.NamePattern;
import io.syncdiff.core.pairing.Router;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CoverTest {
    @Test
    void anyChoiceOfShardsIsCaughtOnceAndNothingElse() {
        Random random = new Random(7);
        List<TableName> all = IntStream.range(0, 600)
                .mapToObj(i -> new TableName("db_" + i / 60, (i % 7 == 0 ? "T_" : "t_") + i % 60))
                .toList();
        for (double share : new double[] {0.02, 0.5, 0.98, 1}) {
            List<Location> chosen = all.stream()
                    .filter(name -> random.nextDouble() < share)
                    .map(name -> new Location("s", name))
                    .toList();
            List<Cover.Caught> routes = new Cover(Map.of("s", all), false).of(chosen, new TableName("db", "t"));
            Router router = new Router(routes.stream().map(Cover.Caught::route).toList());
            assertThat(all.stream().filter(name -> router.route(name).isPresent()))
                    .containsExactlyElementsOf(Lists.transform(chosen, Location::table));
        }
    }

    @Test
    void rangesMeanNumbers() {
        int[][] ranges = {{0, 7}, {8, 15}, {0, 1023}, {95, 1100}, {10, 10}, {199, 200}};
        for (int[] range : ranges) {
            NamePattern pattern =
                    NamePattern.ofRoute(NumberRanges.toRoutePattern("d.b_[" + range[0] + "-" + range[1] + "]"), false);
            for (String form : List.of("d.b_%d", "d.b_%04d")) {
                assertThat(IntStream.range(0, 1300)
                                .filter(i -> pattern.matches(form.formatted(i)))
                                .toArray())
                        .isEqualTo(IntStream.rangeClosed(range[0], range[1]).toArray());
            }
            assertThat(pattern.matches("dxb_" + range[0])).isFalse();
        }
    }
}
