package io.syncdiff.examples.demo;

import io.syncdiff.report.Reports;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Botches a migration between two throwaway servers, then finds, explains and repairs the damage with the command. */
public final class Demo {
    private static final int DIFFERENT = 1;

    private final Path folder;
    private final List<String> command;
    private int step;

    private Demo(Path folder, List<String> command) {
        this.folder = folder;
        this.command = command;
    }

    /** Takes a folder for the output, then the words that start the {@code syncdiff} command. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        new Demo(folder, List.of(args).subList(1, args.length)).run();
    }

    private void run() throws IOException, InterruptedException {
        announce("Start two throwaway servers, and give each the same shop");
        Path config = folder.resolve("diff.toml");
        Path before = folder.resolve("before");
        try (Server oldServer = Servers.dedicated();
                Server newServer = Servers.dedicated()) {
            System.out.println("Version " + oldServer.queryValue("SELECT VERSION()"));
            Shop.load(oldServer.newSchema("shop"));
            Schema copy = newServer.newSchema("shop");
            Shop.load(copy);

            announce("Damage the copy as a careless migration would");
            Shop.damageRows(copy);
            Shop.damageStructure(copy);
            Files.writeString(config, configuration(oldServer, newServer));

            announce("Compare");
            syncdiff(DIFFERENT, "--config", config, "--output-dir", before);

            announce("Repair the rows");
            syncdiff(0, "apply", "--config", config, "--output-dir", before, "--no-verify");

            announce("Mend the structure: syncdiff only writes this DDL, so run it with the stock client");
            Path review = before.resolve(Reports.STRUCTURE_REVIEW);
            System.out.println("$ mysql shop < " + review);
            copy.runClient(review).requireSuccess();

            announce("Compare again");
            syncdiff(0, "--config", config, "--output-dir", folder.resolve("after"));
        } finally {
            Files.deleteIfExists(config);
        }
        System.out.println("\nThe servers are gone. The page that explains the damage:\n  "
                + before.resolve(Reports.HTML).toAbsolutePath().toUri() + "\n\nVerdict after the repair: equal");
    }

    private static String configuration(Server source, Server target) {
        return """
                [data-sources.old]
                %s
                [data-sources.new]
                %s
                [task]
                source-instances = ["old"]
                target-instance = "new"
                target-check-tables = ["shop.*"]
                """.formatted(source.endpoint().toml(), target.endpoint().toml());
    }

    private void announce(String title) {
        System.out.println((step++ > 0 ? "\n" : "") + "== " + step + ". " + title);
    }

    private void syncdiff(int expectedStatus, Object... arguments) throws IOException, InterruptedException {
        List<String> words = List.of(arguments).stream().map(Object::toString).toList();
        System.out.println("$ syncdiff " + String.join(" ", words));
        List<String> line = new ArrayList<>(command);
        line.addAll(words);
        int status = new ProcessBuilder(line).inheritIO().start().waitFor();
        if (status != expectedStatus) {
            throw new IllegalStateException("syncdiff exited with " + status + " instead of " + expectedStatus);
        }
    }
}
