package io.syncdiff.core;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlTable;

/** A file under {@code cases}, whose README gives the format, as its lines by heading. */
record CaseFile(String name, ListMultimap<String, String> lines) {
    private static final Pattern SETTING = Pattern.compile("-- (expect|config|servers): (.*)");
    private static final Pattern HEADING = Pattern.compile("-- (both|source|target|after repair)");

    static List<CaseFile> all() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
            return files.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .map(file -> Unchecked.get(() -> read(file)))
                    .toList();
        }
    }

    private static CaseFile read(Path file) throws IOException {
        ListMultimap<String, String> lines = ArrayListMultimap.create();
        String section = "description";
        for (String line : Files.readAllLines(file)) {
            Matcher setting = SETTING.matcher(line);
            Matcher heading = HEADING.matcher(line);
            if (setting.matches()) lines.put(setting.group(1), setting.group(2));
            else if (heading.matches()) section = heading.group(1);
            else lines.put(section, line);
        }
        return new CaseFile(file.getFileName().toString().replace(".sql", ""), lines);
    }

    String text(String heading) {
        return String.join("\n", lines.get(heading));
    }

    boolean runsOn(ServerPair pair) {
        return Sides.allIn(text("servers"), pair);
    }

    String range() {
        return config().getString("range", () -> "TRUE");
    }

    List<String> ignoredColumns() {
        return config().getArrayOrEmpty("ignore-columns").toList().stream()
                .map(String::valueOf)
                .toList();
    }

    private TomlTable config() {
        return Toml.parse(text("config"));
    }

    @Override
    public String toString() {
        return name;
    }
}
