package io.syncdiff.core.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Collections2;
import com.google.common.collect.Iterables;
import io.syncdiff.model.Column;
import io.syncdiff.model.ComparedColumn;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Location;
import io.syncdiff.model.Printable;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.ColumnCodec;
import io.syncdiff.mysql.Field;
import io.syncdiff.mysql.Product;
import io.syncdiff.mysql.ValueForm;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches a table's columns across its members by name, and gives each the form that all of them read it in. */
final class ColumnMatch {
    private final List<Member> members;
    private final Set<Product> products = EnumSet.noneOf(Product.class);
    private final List<ComparedColumn> columns = new ArrayList<>();
    private final List<ValueForm> forms = new ArrayList<>();
    private final List<List<Field>> fields = new ArrayList<>();
    private final List<Map<String, Integer>> positions = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<String> partial = new ArrayList<>();
    private final Set<Integer> lagging = new LinkedHashSet<>();

    /** The target is the first member. */
    ColumnMatch(List<Member> members, TableOptions options) {
        this.members = members;
        for (Member member : members) {
            products.add(member.instance().product());
            fields.add(new ArrayList<>());
            positions.add(new HashMap<>());
        }
        for (Column target : members.get(0).table().columns()) {
            if (Iterables.any(options.ignoredColumns(), target.name()::equalsIgnoreCase)) {
                ignored.add(target.name());
            } else {
                add(target, options);
            }
        }
    }

    List<ComparedColumn> columns() {
        return columns;
    }

    List<ValueForm> forms() {
        return forms;
    }

    List<Field> fields(int member) {
        return fields.get(member);
    }

    List<String> ignored() {
        return ignored;
    }

    /** Whether some members are on a TiDB and some are not. */
    boolean mixesTiDb() {
        return products.size() > 1 && products.contains(Product.TIDB);
    }

    /** Columns that only some shards have. */
    List<String> partial() {
        return partial;
    }

    /** Those shards of a pair with these definitions that lack a column. */
    List<Location> lagging(List<Member> pair) {
        return List.copyOf(Collections2.transform(lagging, i -> pair.get(i).location()));
    }

    /** The position among the compared columns of a member's own column, or -1. */
    int position(int member, @Nullable String column) {
        return column == null ? -1 : positions.get(member).getOrDefault(Identifier.fold(column), -1);
    }

    /** A member's own column for a compared one. */
    Optional<Column> stored(int member, int position) {
        return fields.get(member).get(position) instanceof Field.Stored stored
                ? Optional.of(stored.codec().column())
                : Optional.empty();
    }

    /** Whether every side has the column, and its values are equal only if their bytes are. */
    boolean isExact(int position) {
        return position >= 0
                && columns.get(position).isExact()
                && !partial.contains(columns.get(position).name());
    }

    private void add(Column target, TableOptions options) {
        String folded = Identifier.fold(target.name());
        List<Optional<Column>> own = new ArrayList<>();
        List<Column> stored = new ArrayList<>();
        int constantBytes = -1;
        for (Member member : members) {
            Optional<Column> column = member.column(target.name());
            String text = member.constants().get(folded);
            own.add(column);
            if (column.isPresent()) {
                stored.add(column.get());
            } else if (text != null) {
                constantBytes = Math.max(constantBytes, text.getBytes(UTF_8).length);
            }
        }
        if (stored.size() == 1 && constantBytes < 0) {
            return;
        }
        ValueForm form = ValueForm.of(stored, products);
        form = constantBytes < 0 ? form : form.withConstant(constantBytes);
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            String text = member.constants().get(folded);
            if (own.get(i).isPresent()) {
                positions.get(i).put(Identifier.fold(own.get(i).get().name()), columns.size());
                fields.get(i).add(new Field.Stored(new ColumnCodec(own.get(i).get(), form, member.instance())));
            } else if (text != null) {
                fields.get(i).add(new Field.Constant(form, constant(text, form, target, member)));
            } else {
                fields.get(i).add(new Field.Absent());
                lagging.add(i);
                if (!partial.contains(target.name())) {
                    partial.add(target.name());
                }
            }
        }
        forms.add(form);
        columns.add(new ComparedColumn(
                target.name(),
                form.kind(),
                form.charset(),
                tolerance(target, form, options),
                stored.get(Math.min(1, stored.size() - 1)),
                target));
    }

    private double tolerance(Column target, ValueForm form, TableOptions options) {
        if (options.tolerances().isEmpty()) {
            return 0;
        }
        double tolerance = options.tolerances().entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(target.name()))
                .mapToDouble(Map.Entry::getValue)
                .findFirst()
                .orElse(0);
        if (tolerance > 0 && form.kind() != ValueKind.FLOATING) {
            throw new DiffException(
                    DiffException.Code.CONFIG,
                    Printable.of(options.origin() + " gives a tolerance to "
                            + members.get(0).table().name() + "." + target.name()
                            + ", which is not FLOAT or DOUBLE on every side. Remove it."));
        }
        return tolerance;
    }

    private byte[] constant(String text, ValueForm form, Column target, Member member) {
        if (form.kind() == ValueKind.INTEGER && text.matches("-?\\d+")) {
            return new BigInteger(text).toString().getBytes(US_ASCII);
        }
        if (form.kind() == ValueKind.TEXT || form.kind() == ValueKind.BINARY) {
            return text.getBytes(UTF_8);
        }
        throw new DiffException(
                DiffException.Code.CONFIG,
                Printable.of("A route gives the rows of " + member.location() + " the origin \"" + text
                        + "\", which the " + target.type().declaration() + " column " + target.name()
                        + " cannot hold. Correct its pattern."));
    }
}
