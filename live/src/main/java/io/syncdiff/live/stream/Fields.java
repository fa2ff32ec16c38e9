package io.syncdiff.live.stream;

import io.syncdiff.model.Charsets;
import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.Table;
import io.syncdiff.model.TypeFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Joins what the log says about a table's columns with the table's definition. Where both speak, the log wins. */
final class Fields {
    private Fields() {}

    /** Why a definition does not describe the logged columns, or null if it does. More columns at its end are fine. */
    static @Nullable String clash(TableMap map, Table definition) {
        List<TableMap.Facts> logged = map.columns();
        if (definition.columns().size() < logged.size()) {
            return "the log has " + logged.size() + " columns and the table "
                    + definition.columns().size();
        }
        for (int i = 0; i < logged.size(); i++) {
            Column column = definition.columns().get(i);
            if (!fits(logged.get(i).storage, column.type())) {
                return "column " + column.name() + " was logged with another type than "
                        + column.type().name();
            }
        }
        return null;
    }

    private static boolean fits(Storage storage, ColumnType type) {
        return switch (type.family()) {
            case TEXT, OTHER -> storage.family() == TypeFamily.BINARY;
            case VECTOR -> storage.family() == TypeFamily.BINARY || storage.family() == TypeFamily.VECTOR;
            case TIME, DATETIME, TIMESTAMP -> storage.family() == type.family() && storage.scale() == type.scale();
            default -> storage.family() == type.family();
        };
    }

    /**
     * The fields of a table map.
     *
     * @param definition if the map has no names, one that does not {@link #clash}; null to number the columns
     * @param charsets the character set of each collation number
     */
    static List<Field> of(TableMap map, @Nullable Table definition, IntFunction<String> charsets) {
        List<Field> fields = new ArrayList<>();
        for (TableMap.Facts facts : map.columns()) {
            String name = facts.name;
            Column defined = null;
            if (definition != null) {
                defined = name == null
                        ? definition.columns().get(fields.size())
                        : definition
                                .column(name)
                                .filter(column -> fits(facts.storage, column.type()))
                                .orElse(null);
            }
            if (name == null) {
                name = defined == null ? "@" + (fields.size() + 1) : defined.name();
            }
            fields.add(field(name, facts, defined == null ? null : defined.type(), charsets));
        }
        return fields;
    }

    private static Field field(
            String name, TableMap.Facts facts, @Nullable ColumnType type, IntFunction<String> charsets) {
        String charset = facts.collation != 0 ? charsets.apply(facts.collation) : type == null ? null : type.charset();
        boolean known = charset != null || type != null;
        if ("binary".equals(charset)) {
            charset = null;
        }
        TypeFamily family = facts.storage.family();
        if (family == TypeFamily.BINARY && charset != null) {
            family = TypeFamily.TEXT;
        } else if (type != null && type.family() == TypeFamily.OTHER) {
            family = TypeFamily.OTHER;
        }
        List<String> members = type == null ? List.of() : type.members();
        if (!facts.labels.isEmpty()) {
            var labelCharset = Charsets.of(Objects.requireNonNullElse(charset, "latin1"));
            members = facts.labels.stream()
                    .map(label -> new String(label, labelCharset))
                    .toList();
        }
        boolean unsigned = Objects.requireNonNullElse(facts.unsigned, type != null && type.unsigned());
        LoggedColumn column = new LoggedColumn(name, family, unsigned, charset, members);
        return new Field(facts.storage, column, type != null ? type.name() : known ? "binary" : "");
    }
}
