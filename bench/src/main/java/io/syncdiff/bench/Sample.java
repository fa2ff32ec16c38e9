package io.syncdiff.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import io.syncdiff.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run cost. A figure that was not measured is 0. */
record Sample(double seconds, double cpuSeconds, double peakMegabytes, double wireMegabytes) {
    static final Sample UNMEASURED = new Sample(0, 0, 0, 0);

    private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s*(\\d+) kB");
    private static final int POLL_MILLIS = 25;

    /** Times work in this JVM. */
    static Sample of(Unchecked.Action work) {
        long start = System.nanoTime();
        Unchecked.run(work);
        return since(start);
    }

    static Sample since(long startNanos) {
        return new Sample((System.nanoTime() - startNanos) / 1e9, 0, 0, 0);
    }

    /** Times a process from its start to its exit. CPU time and memory are as last seen before the exit. */
    static Sample of(ProcessBuilder program, int status, Path log, Duration limit)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process =
                program.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        double peak = 0;
        Duration cpu = Duration.ZERO;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakMegabytes(process));
            cpu = process.info().totalCpuDuration().orElse(cpu);
            if (System.nanoTime() - start > limit.toNanos()) {
                process.destroyForcibly().waitFor();
                throw new WrongRun("took over " + limit.toSeconds() + " s");
            }
        }
        double seconds = since(start).seconds();
        if (process.exitValue() != status) {
            String output = new String(Files.readAllBytes(log), UTF_8).strip();
            throw new WrongRun("exited with %d, not %d: %s"
                    .formatted(process.exitValue(), status, output.substring(output.lastIndexOf('\n') + 1)));
        }
        return new Sample(seconds, cpu.toMillis() / 1e3, peak, 0);
    }

    private static double peakMegabytes(Process process) {
        try {
            Matcher peak = PEAK_RESIDENT.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) * 1024 / 1e6 : 0;
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }

    /** The median of each figure. */
    static Sample median(List<Sample> samples) {
        return new Sample(
                median(samples, Sample::seconds),
                median(samples, Sample::cpuSeconds),
                median(samples, Sample::peakMegabytes),
                median(samples, Sample::wireMegabytes));
    }

    private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        return Quantiles.median().compute(samples.stream().mapToDouble(figure).toArray());
    }

    Sample withWireBytes(long bytes) {
        return new Sample(seconds, cpuSeconds, peakMegabytes, bytes / 1e6);
    }
}
