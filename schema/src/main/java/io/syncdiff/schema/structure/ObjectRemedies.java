package io.syncdiff.schema.structure;

import static io.syncdiff.model.Identifier.quote;
import static java.util.stream.Collectors.joining;

import io.syncdiff.model.TableName;
import io.syncdiff.mysql.structure.ObjectType;
import io.syncdiff.mysql.structure.StoredObject;
import io.syncdiff.mysql.structure.StoredObject.Property;
import io.syncdiff.mysql.structure.StoredObject.Variable;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Dialect;
import io.syncdiff.schema.sql.Token;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the DDL that gives the target a view or a stored program. Whoever runs it becomes the definer. */
final class ObjectRemedies {
    /** The modes that every product has and that bear on a program. */
    private static final Set<String> MODES = Set.of(
            "ALLOW_INVALID_DATES",
            "ANSI_QUOTES",
            "ERROR_FOR_DIVISION_BY_ZERO",
            "HIGH_NOT_PRECEDENCE",
            "IGNORE_SPACE",
            "NO_AUTO_VALUE_ON_ZERO",
            "NO_BACKSLASH_ESCAPES",
            "NO_ENGINE_SUBSTITUTION",
            "NO_UNSIGNED_SUBTRACTION",
            "NO_ZERO_DATE",
            "NO_ZERO_IN_DATE",
            "ONLY_FULL_GROUP_BY",
            "PAD_CHAR_TO_FULL_LENGTH",
            "PIPES_AS_CONCAT",
            "REAL_AS_FLOAT",
            "STRICT_ALL_TABLES",
            "STRICT_TRANS_TABLES");

    private ObjectRemedies() {}

    static String portableMode(StoredObject object) {
        return Stream.of(object.sqlMode().split(","))
                .filter(MODES::contains)
                .sorted()
                .collect(joining(","));
    }

    /**
     * The script that creates the object, or replaces the one of its name.
     *
     * @param placement a trigger's {@code FOLLOWS} or {@code PRECEDES} clause with a space after it, or empty
     */
    static String create(Stored source, TableName onTarget, Dialect dialect, String placement) {
        StoredObject object = source.object();
        String name = quote(onTarget.table());
        String use = "USE " + quote(onTarget.schema()) + ";\n";
        String definition = dialect.adapt(source.text().head() + source.text().body(), object.sqlMode());
        String create =
                switch (object.type()) {
                    case VIEW -> view(object, name, definition);
                    case TRIGGER ->
                        "CREATE TRIGGER " + name + " " + source.occasion() + " FOR EACH ROW " + placement + definition;
                    case FUNCTION, PROCEDURE, EVENT -> "CREATE " + object.type() + " " + name + definition;
                };
        if (object.type() == ObjectType.VIEW) {
            return use + create;
        }
        String script = "DROP " + object.type() + " IF EXISTS " + name + ";\n" + Scripts.delimited(create);
        if (object.type() == ObjectType.EVENT) {
            script = Scripts.under("time_zone", Token.literal(object.get(Property.TIME_ZONE)), script);
        }
        return use + Scripts.under("sql_mode", Token.literal(portableMode(object)), script);
    }

    private static String view(StoredObject view, String name, String query) {
        String option = view.get(Property.CHECK_OPTION);
        return "CREATE OR REPLACE SQL SECURITY " + view.get(Property.SECURITY_TYPE) + " VIEW " + name
                + (view.variables().isEmpty()
                        ? ""
                        : " "
                                + Ddl.names(view.variables().stream()
                                        .map(Variable::name)
                                        .toList()))
                + " AS " + query
                + (option.equals("NONE") ? ";" : " WITH " + option + " CHECK OPTION;");
    }
}
