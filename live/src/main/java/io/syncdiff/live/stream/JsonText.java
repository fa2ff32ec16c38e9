package io.syncdiff.live.stream;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonBinary;
import com.github.shyiko.mysql.binlog.event.deserialization.json.JsonStringFormatter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;

/** MySQL's binary JSON as text, with the times and bytes inside it spelt as the server spells them. */
final class JsonText extends JsonStringFormatter {
    private JsonText() {}

    static String of(byte[] binary) {
        // A NOT NULL column that was given no value holds nothing, and reads as JSON's null.
        if (binary.length == 0) {
            return "null";
        }
        JsonText text = new JsonText();
        try {
            JsonBinary.parse(binary, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.getString();
    }

    @Override
    public void valueDatetime(int year, int month, int day, int hour, int minute, int second, int micros) {
        value(Temporals.date(year, month, day) + ' ' + clock(hour, minute, second, micros));
    }

    @Override
    public void valueTime(boolean negative, int hour, int minute, int second, int micros) {
        value((negative ? "-" : "") + clock(hour, minute, second, micros));
    }

    @Override
    public void valueOpaque(ColumnType type, byte[] bytes) {
        value("base64:type" + type.getCode() + ':'
                + Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(bytes));
    }

    private static String clock(int hour, int minute, int second, int micros) {
        return Temporals.clock(hour, minute, second) + Temporals.fraction(micros, 6);
    }
}
