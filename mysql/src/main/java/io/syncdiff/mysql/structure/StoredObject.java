package io.syncdiff.mysql.structure;

import io.syncdiff.model.TableName;
import java.util.List;
import java.util.Map;

/**
 * A view, trigger, routine or event as the catalog lists it.
 *
 * @param variables a view's columns, or a routine's result and parameters
 * @param body empty if the account may not see it. The catalog shows some characters as {@code ?} and undoes the
 *     escapes of a program's strings; {@link StoredObjects#statement} is exact.
 */
public record StoredObject(
        ObjectType type,
        TableName name,
        Map<Property, String> properties,
        List<Variable> variables,
        String body,
        String sqlMode) {

    /** Empty if this kind of object has no such property. */
    public String get(Property property) {
        return properties.getOrDefault(property, "");
    }

    /** A column or a parameter. Columns have only a name, and a function's result has only a type. */
    public record Variable(String mode, String name, String type) {}

    /** What else defines an object, under its column in the catalog. */
    public enum Property {
        SECURITY_TYPE,
        CHECK_OPTION,
        IS_DETERMINISTIC,
        SQL_DATA_ACCESS,
        EVENT_OBJECT_TABLE,
        ACTION_TIMING,
        EVENT_MANIPULATION,
        ACTION_ORDER,
        TIME_ZONE,
        EXECUTE_AT,
        INTERVAL_VALUE,
        INTERVAL_FIELD,
        STARTS,
        ENDS,
        ON_COMPLETION,
        STATUS
    }
}
