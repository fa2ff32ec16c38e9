package io.syncdiff.live.stream;

import static java.util.stream.Collectors.joining;

import io.syncdiff.live.Logged;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import java.util.ArrayList;
import java.util.List;

/** Opens streams and sums up what they deliver. */
final class Streams {
    private Streams() {}

    static ChangeStreamBuilder on(Schema schema) {
        return ChangeStream.of(Logged.database(schema)).rules(StreamRule.matching(schema.name(), "*"));
    }

    /** The events, without heartbeats, of statements that run after the stream is opened. */
    static List<ChangeEvent> of(ChangeStreamBuilder builder, Schema schema, String... statements) {
        try (ChangeStream stream = builder.open()) {
            schema.execute(statements);
            return drain(stream, schema.server());
        }
    }

    static List<ChangeEvent> of(Schema schema, String... statements) {
        return of(on(schema), schema, statements);
    }

    static List<ChangeEvent> drain(ChangeStream stream, Server server) {
        return batches(stream, server).stream().flatMap(List::stream).toList();
    }

    static List<List<ChangeEvent>> batches(ChangeStream stream, Server server) {
        Position end = Logged.end(server);
        List<List<ChangeEvent>> batches = new ArrayList<>();
        while (!stream.bookmark().includes(end)) {
            batches.add(stream.next().stream()
                    .filter(event -> !(event instanceof ChangeEvent.Heartbeat))
                    .toList());
        }
        batches.removeIf(List::isEmpty);
        return batches;
    }

    static String kinds(List<ChangeEvent> events) {
        return events.stream().map(event -> event.getClass().getSimpleName()).collect(joining(" "));
    }

    static <T> List<T> only(Class<T> kind, List<ChangeEvent> events) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    static List<RowChange> changes(List<ChangeEvent> events) {
        return only(ChangeEvent.Rows.class, events).stream()
                .flatMap(rows -> rows.changes().stream())
                .toList();
    }

    /** Each change as {@code before>after}. */
    static List<String> shown(List<ChangeEvent> events) {
        return changes(events).stream()
                .map(change -> show(change.before()) + ">" + show(change.after()))
                .toList();
    }

    private static String show(RowImage image) {
        return image == null ? "" : image.values().toString();
    }
}
