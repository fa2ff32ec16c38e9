package io.syncdiff.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Location;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the fields of JSON objects. A field whose value is null is written as null. */
record JsonOut(JsonGenerator generator) {

    JsonOut text(String name, @Nullable Object value) throws IOException {
        generator.writeStringField(name, value == null ? null : value.toString());
        return this;
    }

    JsonOut number(String name, long value) throws IOException {
        generator.writeNumberField(name, value);
        return this;
    }

    JsonOut flag(String name, boolean value) throws IOException {
        generator.writeBooleanField(name, value);
        return this;
    }

    JsonOut texts(String name, Iterable<?> values) throws IOException {
        generator.writeArrayFieldStart(name);
        for (Object value : values) {
            generator.writeString(value.toString());
        }
        generator.writeEndArray();
        return this;
    }

    JsonOut numbers(String name, Map<String, ? extends Number> values) throws IOException {
        generator.writeObjectFieldStart(name);
        for (Map.Entry<String, ? extends Number> value : values.entrySet()) {
            generator.writeFieldName(value.getKey());
            generator.writeNumber(value.getValue().toString());
        }
        generator.writeEndObject();
        return this;
    }

    <T> JsonOut object(String name, @Nullable T value, Fields<T> fields) throws IOException {
        generator.writeFieldName(name);
        if (value == null) {
            generator.writeNull();
        } else {
            element(value, fields);
        }
        return this;
    }

    <T> JsonOut objects(String name, Iterable<T> values, Fields<T> fields) throws IOException {
        generator.writeArrayFieldStart(name);
        for (T value : values) {
            element(value, fields);
        }
        generator.writeEndArray();
        return this;
    }

    <T> void element(T value, Fields<T> fields) throws IOException {
        generator.writeStartObject();
        fields.write(this, value);
        generator.writeEndObject();
    }

    JsonOut counts(Counts counts) throws IOException {
        return number("sourceRows", counts.sourceRows())
                .number("targetRows", counts.targetRows())
                .number("missing", counts.missing())
                .number("extra", counts.extra())
                .number("changed", counts.changed())
                .number("conflicts", counts.conflicts())
                .number("unsettled", counts.unsettled());
    }

    JsonOut location(Location location) throws IOException {
        return text("instance", location.instance())
                .text("schema", location.table().schema())
                .text("table", location.table().table());
    }

    /** The fields of one kind of object. */
    interface Fields<T> {
        void write(JsonOut json, T value) throws IOException;
    }
}
