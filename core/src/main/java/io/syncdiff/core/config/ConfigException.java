package io.syncdiff.core.config;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Printable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Settings that are wrong. The message has one line for each problem. */
public final class ConfigException extends DiffException {
    private static final long serialVersionUID = 1;
    private static final int LISTED = 50;

    public ConfigException(String problem) {
        this(problem, null);
    }

    public ConfigException(String problem, @Nullable Throwable cause) {
        super(Code.CONFIG, Printable.of(problem), cause);
    }

    private ConfigException(List<String> problems) {
        super(
                Code.CONFIG,
                problems.stream().limit(LISTED).map(Printable::of).collect(Collectors.joining("\n"))
                        + (problems.size() > LISTED ? "\nand " + (problems.size() - LISTED) + " more problems" : ""));
    }

    /** Throws with the problem unless the condition holds. */
    public static void require(boolean condition, String problem) {
        if (!condition) {
            throw new ConfigException(problem);
        }
    }

    /** Throws with all the problems, if there are any. */
    public static void requireNone(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
    }
}
