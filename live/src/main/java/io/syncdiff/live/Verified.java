package io.syncdiff.live;

import com.google.common.collect.ImmutableMap;
import io.syncdiff.live.stream.Position;
import java.time.Instant;
import java.util.Map;

/**
 * The point up to which a verdict holds: each row has been read after its last change before it.
 *
 * @param time when the streams stood there
 * @param positions by the source's name
 */
public record Verified(Instant time, Map<String, Position> positions) {
    public Verified {
        positions = ImmutableMap.copyOf(positions);
    }
}
