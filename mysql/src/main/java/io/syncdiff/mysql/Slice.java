package io.syncdiff.mysql;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.Index;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows of one table: what a single SELECT reads. */
public final class Slice {
    /** The most SELECTs in one statement. */
    private static final int SELECTS = 128;

    private static final int STATEMENT_BYTES = 1 << 20;

    private final Relation relation;
    private final String where;
    private final @Nullable Index index;

    Slice(Relation relation, String where, @Nullable Index index) {
        this.relation = relation;
        this.where = where;
        this.index = index;
    }

    public Relation relation() {
        return relation;
    }

    Slice and(String condition) {
        return condition.equals("TRUE") ? this : new Slice(relation, where + " AND " + condition, index);
    }

    String select(String columns) {
        String table = relation.table().name().quoted();
        String hint = "";
        if (index != null && relation.instance().product() != Product.TIDB) {
            table += " FORCE INDEX (" + Identifier.quote(index.name()) + ")";
        } else if (index != null && relation.instance().endpoint().indexHints()) {
            String use = "USE_INDEX(" + table + ", " + Identifier.quote(index.name()) + ")";
            hint = use.contains("*/") ? "" : "/*+ " + use + " */ ";
        }
        return "SELECT " + hint + columns + " FROM " + table + " WHERE " + where;
    }

    /** Joins SELECTs into few statements, by instance. Each SELECT is made from its position in the list. */
    static Map<Instance, List<String>> union(List<Slice> slices, IntFunction<String> select) {
        Map<Instance, List<Integer>> byInstance = IntStream.range(0, slices.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> slices.get(i).relation.instance(), LinkedHashMap::new, Collectors.toList()));
        Map<Instance, List<String>> statements = new LinkedHashMap<>();
        byInstance.forEach((instance, positions) -> {
            long limit = Math.min(STATEMENT_BYTES, instance.facts().maxPacket() / 4);
            List<String> joined = new ArrayList<>();
            List<String> selects = new ArrayList<>();
            long length = 0;
            for (int position : positions) {
                String sql = select.apply(position);
                if (selects.size() == SELECTS || (!selects.isEmpty() && length + sql.length() > limit)) {
                    joined.add(String.join(" UNION ALL ", selects));
                    selects.clear();
                    length = 0;
                }
                selects.add(sql);
                length += sql.length();
            }
            joined.add(String.join(" UNION ALL ", selects));
            statements.put(instance, joined);
        });
        return statements;
    }
}
