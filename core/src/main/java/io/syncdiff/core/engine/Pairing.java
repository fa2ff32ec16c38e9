package io.syncdiff.core.engine;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.SchemaPrefix;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which tables are compared with which. */
@FunctionalInterface
public interface Pairing {

    /**
     * Pairs the base tables that the accounts can see, outside the system schemas.
     *
     * @param sourceTables by source name
     * @throws DiffException with the code {@code CONFIG} if nothing is selected or a rule is unused or ambiguous
     */
    Pairs pair(Map<String, List<TableName>> sourceTables, List<TableName> targetTables);

    /** The pairing that gives these pairs, which an earlier comparison with the same settings has made and checked. */
    static Pairing of(Pairs pairs) {
        return new Pairing() {
            @Override
            public Pairs pair(Map<String, List<TableName>> sourceTables, List<TableName> targetTables) {
                return pairs;
            }

            @Override
            public boolean isFixed() {
                return true;
            }
        };
    }

    /** Whether the pairs are the same whatever tables there are, so that no server need list its tables. */
    default boolean isFixed() {
        return false;
    }

    /** The schemas, on any side, whose tables can change the pairs. The others serve only for hints at what was meant. */
    default List<SchemaPrefix> schemas() {
        return List.of(SchemaPrefix.ANY);
    }

    /** Whether a table of the target would be selected. */
    default boolean selects(TableName target) {
        return true;
    }

    /**
     * The selected tables.
     *
     * @param wholeSchemas pairs of schemas of which every table is selected, so that their other objects count too
     * @param wildcardSchemas schemas in which a pattern would also select tables that the account cannot see
     * @param notes what the user should hear, such as a rule that matched nothing
     */
    record Pairs(
            List<TablePair> tables, List<SchemaPair> wholeSchemas, Set<Schema> wildcardSchemas, List<String> notes) {}

    /** A schema on one named database. */
    record Schema(String instance, String name) {
        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Schema other && instance.equals(other.instance) && name.equals(other.name);
        }

        @Override
        public int hashCode() {
            return Objects.hash(instance, name);
        }
    }

    /** A source schema and the target schema that should be its copy. */
    record SchemaPair(Schema source, String target) {}
}
