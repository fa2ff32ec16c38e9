package io.syncdiff.live.stream;

import com.google.common.collect.Iterables;
import io.syncdiff.model.TypeFamily;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as it was when its rows were logged.
 *
 * @param name {@code @1}, {@code @2} and so on where a lenient stream does not know the table's definition
 * @param charset the MySQL character set of a text column
 * @param members the labels of an ENUM or SET
 */
public record LoggedColumn(
        String name,
        TypeFamily family,
        boolean unsigned,
        @Nullable String charset,
        List<String> members) {
    public LoggedColumn {
        members = List.copyOf(members);
    }

    /** The position of the column with that name in any letter case, or -1. */
    public static int indexOf(List<LoggedColumn> columns, String name) {
        return Iterables.indexOf(columns, column -> column.name.equalsIgnoreCase(name));
    }
}
