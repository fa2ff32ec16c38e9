package io.syncdiff.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command behind {@code bin/bench}. */
@Command(
        name = "bench",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Starts two servers, loads them and times syncdiff. Prints Markdown and saves it under --out.")
public final class Bench implements Callable<Integer> {
    @Mixin
    private final Settings settings = new Settings();

    @Parameters(paramLabel = "SUITE", description = "Default: all. Of: ${COMPLETION-CANDIDATES}.")
    private List<Suite> suites = List.of(Suite.values());

    enum Suite {
        SPEED,
        MEMORY
    }

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        try (Rig rig = new Rig(settings)) {
            for (Suite suite : suites) {
                String tables =
                        switch (suite) {
                            case SPEED -> SpeedSuite.run(rig);
                            case MEMORY -> MemorySuite.run(rig);
                        };
                publish(suite.name().toLowerCase(Locale.ROOT), rig.conditions() + "\n\n" + tables + "\n");
            }
            return 0;
        } catch (WrongRun e) {
            System.err.println("A run went wrong: " + e.getMessage() + "\nIts files are in " + settings.out + ".");
            return 1;
        }
    }

    private void publish(String suite, String body) throws IOException {
        String markdown = "## " + suite + "\n\n" + body;
        System.out.println(markdown);
        Files.writeString(settings.out.resolve(suite + "-" + settings.server + ".md"), markdown);
    }
}
