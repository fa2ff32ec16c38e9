package io.syncdiff.mysql;

import io.syncdiff.model.Column;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.model.ValueKind;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The one form that all sides give a column's values, chosen so that two values are the same bytes only if they are
 * the same value.
 *
 * @param charset the character set of TEXT and JSON bytes
 * @param scale digits after the point that DECIMAL and time values are padded to
 * @param nullable whether any side allows NULL
 * @param maxBytes the most bytes that a value can have on any side
 */
public record ValueForm(ValueKind kind, String charset, int scale, boolean nullable, long maxBytes, Set<Quirk> quirks) {
    private static final Set<TypeFamily> WHOLE = EnumSet.of(TypeFamily.INTEGER, TypeFamily.BIT, TypeFamily.YEAR);
    private static final Set<TypeFamily> DATED = EnumSet.of(TypeFamily.DATE, TypeFamily.DATETIME, TypeFamily.TIMESTAMP);
    private static final Set<TypeFamily> BYTES = EnumSet.of(TypeFamily.BINARY, TypeFamily.GEOMETRY, TypeFamily.VECTOR);

    /** The form for a column that has these definitions on these products. */
    public static ValueForm of(List<Column> columns, Set<Product> products) {
        Set<TypeFamily> families = EnumSet.noneOf(TypeFamily.class);
        Set<String> charsets = new HashSet<>();
        int scale = 0;
        long maxBytes = 0;
        boolean nullable = false;
        boolean emptyLabel = false;
        for (Column column : columns) {
            ColumnType type = column.type();
            families.add(type.family());
            charsets.add(type.charset() == null || type.charset().equals("utf8mb3") ? "utf8mb4" : type.charset());
            scale = Math.max(scale, type.scale());
            maxBytes = Math.max(maxBytes, type.maxBytes());
            nullable |= column.nullable();
            emptyLabel |= type.family() == TypeFamily.ENUM && type.members().contains("");
        }
        ValueKind kind = kind(families, columns);
        Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
        if (!products.equals(Set.of(Product.MYSQL))) {
            quirks.add(Quirk.NO_NEGATIVE_ZERO);
        }
        if (products.contains(Product.TIDB)) {
            quirks.add(Quirk.NO_POINT);
        }
        if (families.equals(Set.of(TypeFamily.JSON))) {
            quirks.add(Quirk.NATIVE_JSON);
        }
        // Only UTF-8 has a byte to spare for telling an ENUM's error value from its empty label.
        boolean shared =
                kind == ValueKind.TEXT && charsets.size() == 1 && !products.contains(Product.TIDB) && !emptyLabel;
        return new ValueForm(kind, shared ? charsets.iterator().next() : "utf8mb4", scale, nullable, maxBytes, quirks);
    }

    /** This form where a side has a constant of that many bytes in place of the column. */
    public ValueForm withConstant(int bytes) {
        boolean text = kind == ValueKind.TEXT;
        return new ValueForm(kind, text ? "utf8mb4" : charset, scale, nullable, Math.max(maxBytes, bytes), quirks);
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    /** Whether a value can hold any byte, and so needs its length beside it. */
    boolean isFreeForm() {
        return kind == ValueKind.TEXT || kind == ValueKind.BINARY || kind == ValueKind.JSON;
    }

    private static ValueKind kind(Set<TypeFamily> families, List<Column> columns) {
        if (WHOLE.containsAll(families)) {
            return ValueKind.INTEGER;
        }
        if (Set.of(TypeFamily.INTEGER, TypeFamily.DECIMAL).containsAll(families)) {
            return ValueKind.DECIMAL;
        }
        if (DATED.containsAll(families)) {
            return families.equals(Set.of(TypeFamily.DATE)) ? ValueKind.DATE : ValueKind.DATETIME;
        }
        if (families.equals(Set.of(TypeFamily.FLOATING))) {
            return ValueKind.FLOATING;
        }
        if (families.equals(Set.of(TypeFamily.TIME))) {
            return ValueKind.TIME;
        }
        if (!Collections.disjoint(families, BYTES)) {
            return ValueKind.BINARY;
        }
        boolean json = families.contains(TypeFamily.JSON)
                || columns.stream().allMatch(column -> column.has(Column.Trait.JSON_TEXT));
        return json && Set.of(TypeFamily.JSON, TypeFamily.TEXT).containsAll(families) ? ValueKind.JSON : ValueKind.TEXT;
    }

    /** What the sides' products or types change about a form. */
    public enum Quirk {
        /** A side turns -0 into 0 when it is written, so the two count as one value. */
        NO_NEGATIVE_ZERO,
        /** A side has no {@code POINT()}, the only bit-exact form of a double, so digests use its shortest text. */
        NO_POINT,
        /** Every side has the JSON type, whose text is always one well-formed value. */
        NATIVE_JSON
    }
}
