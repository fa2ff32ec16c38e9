package io.syncdiff.live.stream;

import io.syncdiff.model.TableName;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a stream is opened with. {@link ChangeStreamBuilder} describes each setting. */
final class StreamSettings {
    @Nullable
    Position stop;

    @Nullable
    TableName control;

    List<StreamRule> rules = List.of(StreamRule.matching("*", "*"));
    boolean lenient;
    /** Whether it is an error if the address comes to lead to another server. */
    boolean pinned;

    int batchBytes = 250_000;
    Duration reconnectFor = Duration.ofMinutes(1);
    BooleanSupplier throttle = () -> false;
}
