package io.syncdiff.mysql.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.syncdiff.mysql.Literals;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A JSON text on its way into a column of the JSON type, which keeps numbers as 64-bit integers or doubles. MySQL's
 * parser can miss a long double by its last bit, so those are put in afterwards, as SQL numbers.
 */
final class JsonDocument {
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(100)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(65_535)
                    .build())
            .build();
    /** Within these, digits and power of ten are both exact doubles, and one multiplication rounds rightly. */
    private static final int EXACT_DIGITS = 15;

    private static final int EXACT_POWER = 22;

    private final StringBuilder corrections = new StringBuilder();
    private @Nullable Misfit misfit;
    private boolean fractions;

    private JsonDocument() {}

    static JsonDocument of(byte[] text) {
        JsonDocument document = new JsonDocument();
        try (JsonParser parser = PARSERS.createParser(text)) {
            int roots = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isNumeric()) {
                    document.number(parser);
                } else if (token == JsonToken.VALUE_STRING
                        && !UTF_8.newEncoder().canEncode(parser.getText())) {
                    document.misfit = Misfit.JSON_SYNTAX;
                }
                roots += parser.getParsingContext().inRoot() ? 1 : 0;
            }
            if (roots != 1) {
                document.misfit = Misfit.JSON_SYNTAX;
            }
        } catch (IOException | NumberFormatException e) {
            document.misfit = Misfit.JSON_SYNTAX;
        }
        return document;
    }

    @Nullable
    Misfit misfit() {
        return misfit;
    }

    /** Whether it has a number that is no integer, which the server may print in another way. */
    boolean hasFractions() {
        return fractions;
    }

    /** How many characters {@link #exact} adds. */
    int correctionLength() {
        return corrections.length();
    }

    /** The document with every number exact, given SQL for its text. */
    String exact(String text) {
        return corrections.isEmpty() ? text : "JSON_REPLACE(" + text + corrections + ")";
    }

    private void number(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
            BigInteger whole = parser.getBigIntegerValue();
            if (whole.bitLength() <= (whole.signum() < 0 ? 63 : 64)) {
                return;
            }
        }
        fractions = true;
        BigDecimal number = new BigDecimal(parser.getText());
        double nearest = Double.parseDouble(parser.getText());
        if (number.precision() <= EXACT_DIGITS && Math.abs(number.scale()) <= EXACT_POWER) {
            return;
        }
        if (!Double.isFinite(nearest) || !printsAs(nearest, number)) {
            misfit = Misfit.JSON_NUMBER;
            return;
        }
        corrections
                .append(", ")
                .append(Literals.text(path(parser.getParsingContext())))
                .append(", ")
                .append(Literals.floating(nearest));
    }

    /** The server prints the shortest digits; Java's shortest has two where one would do, as in 4.9E-324. */
    private static boolean printsAs(double nearest, BigDecimal number) {
        return new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(number) == 0
                || (nearest != 0 && number.stripTrailingZeros().precision() == 1);
    }

    private static String path(JsonStreamContext at) {
        if (at.inRoot()) {
            return "$";
        }
        return path(at.getParent())
                + (at.inArray()
                        ? "[" + at.getCurrentIndex() + "]"
                        : ".\"" + new String(JsonStringEncoder.getInstance().quoteAsString(at.getCurrentName()))
                                + "\"");
    }
}
