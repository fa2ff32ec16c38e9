package io.syncdiff.live;

import io.syncdiff.live.stream.Position;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** What {@link LiveDiffBuilder} describes. A timeout of zero is none. */
record LiveSettings(
        Duration timeout,
        Duration grace,
        boolean follow,
        boolean rescan,
        int maxSuspects,
        Function<String, Optional<Position>> targetPosition,
        LiveListener listener) {}
