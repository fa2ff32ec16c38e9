package io.syncdiff.examples;

import io.syncdiff.testkit.ProgramResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs an example as its reader would: in a process of its own. */
final class Example {
    private Example() {}

    static ProgramResult run(Class<?> example, String... arguments) {
        List<String> command = new ArrayList<>(command(example));
        command.addAll(List.of(arguments));
        return ProgramResult.of(new ProcessBuilder(command));
    }

    /** The words that start a program. */
    static List<String> command(Class<?> program) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName());
    }
}
