package io.syncdiff.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an earlier run's {@code report.json} says about each table, and where it left rows to look at again. */
public record SavedReport(Verdict verdict, Instant began, Instant ended, List<Table> tables) {
    private static final Set<String> NOT_READ = Set.of("diagnosis", "findings", "objectFindings", "sources", "repairs");

    public SavedReport {
        tables = List.copyOf(tables);
    }

    /**
     * Reads the report in an output folder.
     *
     * @throws DiffException with the code {@code FILE} if there is none, it is damaged, or its format is another
     */
    public static SavedReport read(Path folder) {
        Path file = folder.resolve(Reports.JSON);
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser = new JsonFactory().createParser(in)) {
            parser.nextToken();
            Node report = new Node(value(parser));
            String version = report.get("formatVersion").text();
            if (!version.equals(Integer.toString(JsonReport.FORMAT_VERSION))) {
                throw unreadable(file, "its format is version " + version, null);
            }
            return new SavedReport(
                    report.get("verdict").verdict(),
                    Instant.parse(report.get("began").text()),
                    Instant.parse(report.get("ended").text()),
                    report.get("tables").items().stream()
                            .map(SavedReport::table)
                            .toList());
        } catch (NoSuchFileException e) {
            throw unreadable(file, "there is no such file", e);
        } catch (JsonProcessingException | IllegalArgumentException | BufferUnderflowException | DateTimeException e) {
            // The cause may quote the file, which holds row values.
            throw unreadable(file, "it is damaged", null);
        } catch (IOException e) {
            throw unreadable(file, e.toString(), e);
        }
    }

    private static DiffException unreadable(Path file, String reason, @Nullable Exception cause) {
        return new DiffException(
                DiffException.Code.FILE,
                Printable.of("Cannot read " + file + ": " + reason + ". Compare again to write a new one."),
                cause);
    }

    private static Table table(Node table) {
        Verdict data = table.get("dataVerdict").verdict();
        List<Node> regions = table.get("regions").items();
        List<KeyRange> ranges = new ArrayList<>();
        regions.forEach(region -> ranges.add(
                new KeyRange(region.get("low").key(), region.get("high").key())));
        boolean whole = ranges.isEmpty() ? data != Verdict.EQUAL : ranges.contains(KeyRange.ALL);
        Node method = table.get("method");
        return new Table(
                new TableName(table.get("schema").text(), table.get("table").text()),
                table.get("verdict").verdict(),
                data,
                method.value == null
                        ? List.of()
                        : method.get("splitKey").items().stream()
                                .map(Node::text)
                                .toList(),
                whole ? List.of(KeyRange.ALL) : ranges);
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> fields = new HashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (NOT_READ.contains(name)) {
                    parser.skipChildren();
                } else {
                    fields.put(name, value(parser));
                }
            }
            return fields;
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser));
            }
            return items;
        }
        return parser.getValueAsString();
    }

    /**
     * One table of the report.
     *
     * @param splitKey the columns that the bounds belong to; the ranges mean nothing on another key
     * @param ranges where rows differed or were not read, in key order; {@link KeyRange#ALL} alone if the report does
     *     not say where, as under redaction
     */
    public record Table(
            TableName name, Verdict verdict, Verdict dataVerdict, List<String> splitKey, List<KeyRange> ranges) {
        public Table {
            splitKey = List.copyOf(splitKey);
            ranges = List.copyOf(ranges);
        }
    }

    /** A JSON value whose accessors throw {@link IllegalArgumentException} if it has another shape. */
    private record Node(@Nullable Object value) {
        Node get(String name) {
            Map<?, ?> fields = as(Map.class);
            return new Node(fields.get(name));
        }

        List<Node> items() {
            List<?> items = as(List.class);
            return items.stream().map(Node::new).toList();
        }

        String text() {
            return as(String.class);
        }

        Verdict verdict() {
            return Verdict.valueOf(text().toUpperCase(Locale.ROOT));
        }

        @Nullable
        Key key() {
            return value == null ? null : Key.fromBytes(Base64.getDecoder().decode(text()));
        }

        private <T> T as(Class<T> type) {
            if (!type.isInstance(value)) {
                throw new IllegalArgumentException("not a " + type.getSimpleName());
            }
            return type.cast(value);
        }
    }
}
