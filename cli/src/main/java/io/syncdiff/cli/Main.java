package io.syncdiff.cli;

import java.util.List;
import picocli.CommandLine;

/** The {@code syncdiff} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        int status = ExitStatus.NO_VERDICT;
        try {
            status = run(Terminal.system(), args);
        } finally {
            // Left to itself the JVM ends a crash with 1, which would read as "different".
            Interrupt.exit(status);
        }
    }

    /** Runs a command line and returns its exit status. */
    public static int run(Terminal terminal, String... args) {
        Errors errors = new Errors(terminal);
        try {
            CommandLine command = new CommandLine(new CompareCommand(terminal));
            Subcommands.addNeeded(command, List.of(args));
            return command.setOut(terminal.out())
                    .setErr(terminal.err())
                    .setColorScheme(CommandLine.Help.defaultColorScheme(
                            terminal.colored() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                    // "@file" is a table rule here.
                    .setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setUsageHelpWidth(100)
                    .setUsageHelpLongOptionsMaxWidth(34)
                    .setParameterExceptionHandler((e, given) -> errors.usage(e))
                    .setExecutionExceptionHandler((e, failed, parsed) -> errors.failure(e))
                    .execute(args);
        } catch (RuntimeException | Error e) {
            return errors.failure(e);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }
}
