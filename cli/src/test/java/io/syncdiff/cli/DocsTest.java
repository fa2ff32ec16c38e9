package io.syncdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.core.config.ConfigFile;
import io.syncdiff.core.config.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class DocsTest {
    @Test
    void everyKeyThatTheReaderAsksForIsDocumented() throws IOException {
        Document document = new Document("all", """
                accept-findings = [{ kind = "extra-table" }]
                data-sources.a.host = "127.0.0.1"
                routes.r = {}
                table-configs.c = {}
                task = { source-instances = ["a"], target-instance = "a", target-check-tables = ["s.*"] }
                """);
        ConfigFile.read(document, ConfigFile.Overrides.NONE);
        String page = Files.readString(Path.of("../docs/configuration.md"));
        assertThat(document.knownKeys())
                .contains("ca-bytes", "table-regexp", "float-tolerance", "retries", "subject")
                .allMatch(key -> page.contains("`" + key + "`") || page.contains("`[" + key));
    }

    @Test
    void everyFlagIsDocumented() throws IOException {
        String page = Files.readString(Path.of("../docs/command-line.md"));
        assertThat(new CommandLine(new CompareCommand(Terminal.system()))
                        .getCommandSpec()
                        .optionsMap()
                        .keySet())
                .contains("--config")
                .allMatch(flag -> page.contains("`" + flag + "`") || page.contains("`" + flag + " "));
    }
}
