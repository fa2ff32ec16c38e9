package io.syncdiff.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description = "Print a completion script for bash and zsh.",
        footer = "%nTo use it:  source <(syncdiff completion)")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CompletionCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        Terminal.of(spec).out().print(AutoComplete.bash("syncdiff", spec.root().commandLine()));
        return 0;
    }
}
