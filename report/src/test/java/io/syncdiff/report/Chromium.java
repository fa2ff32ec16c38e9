package io.syncdiff.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jsoup.Jsoup;

/** Opens a report in headless Chromium, in a frame of a page whose script acts as its reader. */
final class Chromium {
    private static final String READER = """
            <!DOCTYPE html><meta charset="utf-8"><pre id="seen"></pre>
            <iframe src="report.html" width="1280" height="900"></iframe>
            <script>
            onload = () => {
              const page = frames[0].document;
              const all = (selector) => [...page.querySelectorAll(selector)].filter((e) => e.checkVisibility());
              const texts = (selector) => all(selector).map((e) => e.textContent);
              const click = (selector) => all(selector)[0].click();
              const search = (text) => {
                const box = page.querySelector("#tables input");
                box.value = text;
                box.dispatchEvent(new Event("input"));
              };
              const seen = {};
              try {
                %s
              } catch (error) {
                seen.error = String(error);
              }
              document.getElementById("seen").textContent = JSON.stringify(seen);
            };
            </script>
            """;

    private Chromium() {}

    /** Runs the steps on the folder's report, and returns what they put in {@code seen}. */
    static JsonNode read(Path folder, String steps) throws IOException, InterruptedException {
        Path reader = Files.writeString(folder.resolve("reader.html"), READER.replace("%s", steps));
        Path dom = folder.resolve("dom.html");
        Path log = folder.resolve("chromium.log");
        Process browser = new ProcessBuilder(
                        program().toString(),
                        "--headless",
                        "--no-sandbox", // CI runs as root, where the sandbox cannot start.
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--allow-file-access-from-files",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--dump-dom",
                        reader.toUri().toString())
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES))
                    .as("Chromium ended")
                    .isTrue();
        } finally {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly();
        }
        String text = Jsoup.parse(dom).select("#seen").text();
        assertThat(text).as(Files.readString(log)).isNotEmpty();
        JsonNode seen = new ObjectMapper().readTree(text);
        assertThat(seen.path("error").asText()).isEmpty();
        return seen;
    }

    private static Path program() {
        Optional<Path> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || System.getenv("CI") != null, "Chromium is not installed");
        return found.orElseThrow(() -> new AssertionError("CI is set, but no Chromium is on the PATH"));
    }
}
