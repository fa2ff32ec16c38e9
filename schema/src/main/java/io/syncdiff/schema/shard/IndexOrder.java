package io.syncdiff.schema.shard;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Meaning;
import java.util.List;
import java.util.Objects;

/** The order of indexes of one name: the less an index demands, the greater it is. */
final class IndexOrder {
    private IndexOrder() {}

    /** The index without what the order ignores. */
    static Index plain(Index index) {
        boolean ordinary = Ddl.isOrdinary(index);
        List<Index.Part> parts = index.parts().stream()
                .map(part -> new Index.Part(
                        part.column() == null ? null : Identifier.fold(part.column()),
                        part.expression(),
                        ordinary ? part.prefix() : 0,
                        false))
                .toList();
        String name = index.isPrimary() ? index.name() : Identifier.fold(index.name());
        return new Index(name, index.unique(), ordinary ? "BTREE" : index.method(), parts, true);
    }

    /** A value that is equal for plain indexes of the same kind on the same columns and prefixes. */
    static List<Object> shape(Index index) {
        return List.of(
                index.method(),
                index.parts().stream()
                        .map(part -> part.column() != null
                                ? part
                                : Meaning.ofExpression(Objects.requireNonNull(part.expression())))
                        .toList());
    }
}
