package io.syncdiff.cli;

import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.config.ConfigException;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import picocli.CommandLine;

/** The {@code syncdiff} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        new Preload().start();
        exit(() -> run(Terminal.system(), args));
    }

    /** For another program's {@code main}: the comparison without the other commands, on a Diff that the program makes. */
    public static void compareAndExit(Function<DiffBuilder, Diff> diffs, String... args) {
        exit(() -> {
            Terminal terminal = Terminal.system();
            return execute(terminal, args, () -> {
                ConfigException.require(
                        args.length == 0 || !Subcommands.isWord(args[0]),
                        "This program only compares: give it URLs or --config FILE. Run other commands with syncdiff itself.");
                return new CommandLine(new CompareCommand(terminal, diffs));
            });
        });
    }

    /** Runs a command line and returns its exit status. */
    public static int run(Terminal terminal, String... args) {
        return execute(terminal, args, () -> {
            CommandLine command = new CommandLine(new CompareCommand(terminal));
            Subcommands.addNeeded(command, List.of(args));
            return command;
        });
    }

    private static void exit(IntSupplier command) {
        int status = ExitStatus.NO_VERDICT;
        try {
            status = command.getAsInt();
        } finally {
            // Left to itself the JVM ends a crash with 1, which would read as "different".
            Interrupt.exit(status);
        }
    }

    private static int execute(Terminal terminal, String[] args, Supplier<CommandLine> command) {
        Errors errors = new Errors(terminal);
        try {
            for (String arg : args) {
                // Read as a cluster, -phunter2 would ask for help and exit with 0, and other passwords would be quoted.
                if (arg.matches("(?s)-[phV].+")) {
                    String message = "Option " + arg.substring(0, 2) + " takes no value. Give the host in a URL, and a"
                            + " password at the prompt of -p or in SYNCDIFF_PASSWORD.";
                    return errors.usage(new CommandLine.ParameterException(command.get(), message));
                }
            }
            return command.get()
                    .setOut(terminal.out())
                    .setErr(terminal.err())
                    .setColorScheme(CommandLine.Help.defaultColorScheme(
                            terminal.colored() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                    // "@file" is a table rule here.
                    .setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setUsageHelpWidth(100)
                    .setUsageHelpLongOptionsMaxWidth(34)
                    .setParameterExceptionHandler(errors)
                    .setExecutionExceptionHandler(errors)
                    .execute(args);
        } catch (RuntimeException | Error e) {
            return errors.failure(e);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }
}
