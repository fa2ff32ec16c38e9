package io.syncdiff.cli;

import com.google.common.base.Throwables;
import io.syncdiff.core.config.Nearest;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Printable;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into a line on standard error and an exit status. */
final class Errors implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    private static final int FRAMES = 8;

    private final Terminal terminal;

    Errors(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public int handleParseException(ParameterException e, String[] args) {
        return usage(e);
    }

    @Override
    public int handleExecutionException(Exception e, CommandLine command, CommandLine.ParseResult parsed) {
        return failure(e);
    }

    int usage(ParameterException e) {
        CommandSpec spec = e.getCommandLine().getCommandSpec();
        String message = String.valueOf(e.getMessage());
        if (e instanceof UnmatchedArgumentException unmatched) {
            // What follows an option's name may be a password.
            String given = unmatched.getUnmatched().get(0);
            String name =
                    given.startsWith("--") ? given.split("=", 2)[0] : given.substring(0, Math.min(2, given.length()));
            List<String> known = List.copyOf(spec.optionsMap().keySet());
            message = given.startsWith("-")
                    ? "Unknown option " + name + "." + (name.length() > 2 ? Nearest.hint(name, known) : "")
                    : "There are too many arguments.";
        }
        print(message.replaceAll("(?s)://.*", "://...") + (message.matches("(?s).*[.?]") ? "" : ".") + " See "
                + spec.qualifiedName() + " --help.");
        return ExitStatus.BAD_USAGE;
    }

    int failure(Throwable e) {
        describe(e).lines().forEach(this::print);
        return e instanceof DiffException known ? ExitStatus.of(known) : ExitStatus.NO_VERDICT;
    }

    /** Text that is safe for the log as well: the message of an exception that is not ours might quote a row. */
    static String describe(Throwable e) {
        if (e instanceof DiffException) {
            return String.valueOf(e.getMessage());
        }
        if (e instanceof OutOfMemoryError) {
            return "Out of memory. Give Java more, as in JAVA_OPTS=-Xmx2g, or lower --check-thread-count.";
        }
        Throwable root = Throwables.getRootCause(e);
        return "Internal error; please report it: " + root.getClass().getName() + " at "
                + Arrays.stream(root.getStackTrace()).limit(FRAMES).toList();
    }

    private void print(String line) {
        terminal.err().println("syncdiff: " + Printable.of(line));
    }
}
