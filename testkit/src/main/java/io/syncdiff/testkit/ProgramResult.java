package io.syncdiff.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** How a program ended, with its standard output and error interleaved. */
public record ProgramResult(int exitCode, String output) {
    /** Runs a program to its end. */
    public static ProgramResult of(ProcessBuilder program) {
        return Unchecked.get(() -> run(program));
    }

    private static ProgramResult run(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new ProgramResult(process.waitFor(), output);
    }

    /** Returns the output, or throws with it if the exit status is not zero. */
    public String requireSuccess() {
        if (exitCode != 0) throw new IllegalStateException("The program exited with " + exitCode + ":\n" + output);
        return output;
    }
}
