package io.syncdiff.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.cli.Main;
import io.syncdiff.examples.demo.Demo;
import io.syncdiff.model.Verdict;
import io.syncdiff.report.SavedReport;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {

    @Test
    void showsTheCausesRepairsWithTheCommandAndEndsOnEqual(@TempDir Path folder) {
        String[] arguments = Stream.concat(Stream.of(folder.toString()), Example.command(Main.class).stream())
                .toArray(String[]::new);

        String output = Example.run(Demo.class, arguments).requireSuccess();

        assertThat(output)
                .containsSubsequence(
                        "DIFFERENT", "Constant time shift", "syncdiff apply", "EQUAL", "before/report.html")
                .endsWith("equal\n");
        assertThat(SavedReport.read(folder.resolve("before")).verdict()).isEqualTo(Verdict.DIFFERENT);
        assertThat(SavedReport.read(folder.resolve("after")).verdict()).isEqualTo(Verdict.EQUAL);
    }
}
