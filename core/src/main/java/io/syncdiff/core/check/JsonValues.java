package io.syncdiff.core.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** JSON texts as values: spacing, escapes, the order of members and the spelling of numbers do not count. Digits do. */
final class JsonValues {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonValues() {}

    /** An order in which two texts tie only if they are the same value. A text that is not JSON ties with itself alone. */
    static int compare(byte[] one, byte[] other) {
        return Arrays.equals(one, other) ? 0 : canonical(one).compareTo(canonical(other));
    }

    private static String canonical(byte[] text) {
        try (JsonParser parser = JSON.createParser(text)) {
            StringBuilder value = new StringBuilder();
            append(parser.nextToken(), parser, value);
            if (parser.nextToken() == null) {
                return value.toString();
            }
        } catch (IOException | NumberFormatException | ArithmeticException e) {
            // Not one well-formed value, or one with a repeated name, which readers take differently.
        }
        return "!" + new String(text, ISO_8859_1);
    }

    private static void append(@Nullable JsonToken token, JsonParser parser, StringBuilder out) throws IOException {
        if (token == null) {
            throw new EOFException();
        }
        switch (token) {
            case START_OBJECT -> {
                Map<String, StringBuilder> members = new TreeMap<>();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    StringBuilder member = new StringBuilder();
                    members.put(parser.currentName(), member);
                    append(parser.nextToken(), parser, member);
                }
                out.append('{');
                members.forEach((name, member) -> appendText(name, out).append(member));
                out.append('}');
            }
            case START_ARRAY -> {
                out.append('[');
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    append(next, parser, out);
                }
                out.append(']');
            }
            case VALUE_STRING -> appendText(parser.getText(), out).append(',');
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                out.append(parser.getDecimalValue().stripTrailingZeros()).append(',');
            default -> out.append(parser.getText()).append(',');
        }
    }

    private static StringBuilder appendText(String text, StringBuilder out) {
        return out.append('"').append(text.length()).append(':').append(text);
    }
}
