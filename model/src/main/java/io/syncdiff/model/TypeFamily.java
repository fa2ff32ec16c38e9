package io.syncdiff.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Column types that hold the same kind of value and differ only in size. */
public enum TypeFamily {
    INTEGER("tinyint", "smallint", "mediumint", "int", "integer", "bigint"),
    DECIMAL("decimal", "numeric"),
    FLOATING("float", "double", "real"),
    BIT("bit"),
    YEAR("year"),
    DATE("date"),
    DATETIME("datetime"),
    TIMESTAMP("timestamp"),
    TIME("time"),
    TEXT("char", "varchar", "tinytext", "text", "mediumtext", "longtext"),
    BINARY("binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"),
    ENUM("enum"),
    SET("set"),
    JSON("json"),
    GEOMETRY(
            "geometry",
            "point",
            "linestring",
            "polygon",
            "multipoint",
            "multilinestring",
            "multipolygon",
            "geometrycollection",
            "geomcollection"),
    VECTOR("vector"),
    /** Types that are stored as bytes and written as text, and any type that is not known. */
    OTHER("uuid", "inet4", "inet6");

    private static final Map<String, TypeFamily> BY_NAME = new HashMap<>();

    static {
        for (TypeFamily family : values()) {
            for (String name : family.names) {
                BY_NAME.put(name, family);
            }
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<String> names;

    TypeFamily(String... names) {
        this.names = Set.of(names);
    }

    /** The family of a lower-case type name. */
    public static TypeFamily of(String name) {
        return BY_NAME.getOrDefault(name, OTHER);
    }
}
