package io.syncdiff.schema.structure;

import io.syncdiff.model.Column;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.mysql.structure.Check;
import io.syncdiff.mysql.structure.Constraints;
import io.syncdiff.mysql.structure.ForeignKey;
import io.syncdiff.schema.sql.Dialect;
import io.syncdiff.schema.sql.Meaning;
import io.syncdiff.schema.structure.Masking.Likeness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares foreign keys and checks by what they demand, whatever their names. */
final class ConstraintComparison {
    private final TableScope scope;
    private final Catalogs catalogs;
    private final Shards shards;
    private final Definition target;

    ConstraintComparison(TableScope scope, Catalogs catalogs) {
        this.scope = scope;
        this.catalogs = catalogs;
        shards = scope.shards();
        target = scope.target();
    }

    static boolean same(ForeignKey a, ForeignKey b, boolean anyParent) {
        return (anyParent || a.parent().equals(b.parent()))
                && sameNames(a.columns(), b.columns())
                && sameNames(a.parentColumns(), b.parentColumns())
                && a.onDelete().equals(b.onDelete())
                && a.onUpdate().equals(b.onUpdate());
    }

    static boolean same(Check a, Check b) {
        return likeness(a, b) != Likeness.DIFFERENT;
    }

    private static Likeness likeness(Check a, Check b) {
        if (a.condition().equals(b.condition())) {
            return Masking.ofExpressions(a.condition(), b.condition());
        }
        return Masking.ofExpressions(Meaning.ofCondition(a.condition()), Meaning.ofCondition(b.condition()));
    }

    private static boolean sameNames(List<String> a, List<String> b) {
        return a.stream()
                .map(Identifier::fold)
                .toList()
                .equals(b.stream().map(Identifier::fold).toList());
    }

    void run() {
        for (ForeignKey key : shards.first().foreignKeys()) {
            if (shards.all().stream().allMatch(shard -> has(shard, key)) && !has(target, key)) {
                missing(key);
            }
        }
        for (ForeignKey key : target.foreignKeys()) {
            if (!shards.anyHas(
                    Definition::foreignKeys,
                    other -> matches(other, key) || sameNames(other.columns(), key.columns()))) {
                scope.note(Kind.EXTRA_CONSTRAINT, key.name(), "only the target has " + shown(key));
            }
        }
        shards.checks().forEach(this::compare);
        for (Check check : target.checks()) {
            if (!shards.first().isJsonCheck(check) && !shards.anyHas(Definition::checks, other -> same(check, other))) {
                scope.note(
                        Kind.EXTRA_CONSTRAINT, check.name(), "only the target has CHECK (" + check.condition() + ")");
            }
        }
    }

    private boolean has(Definition table, ForeignKey key) {
        return table.foreignKeys().stream().anyMatch(other -> matches(key, other));
    }

    /** Where a table changes its name, so may a parent that is not selected, and nothing says to what. */
    private boolean matches(ForeignKey source, ForeignKey other) {
        boolean routed = !shards.first()
                .catalog()
                .table()
                .name()
                .table()
                .equals(scope.name().table());
        boolean folded = (catalogs.target().facts().foldsNames()
                        || shards.first().catalog().instance().facts().foldsNames())
                && source.parent().toString().equalsIgnoreCase(other.parent().toString());
        return same(source, other, folded || (routed && !catalogs.selects(source.parent())));
    }

    private void missing(ForeignKey key) {
        Optional<ForeignKey> altered = target.foreignKeys().stream()
                .filter(other -> sameNames(key.columns(), other.columns()) && !has(shards.first(), other))
                .findFirst();
        boolean named = isFree(key.name())
                || altered.filter(other -> other.name().equals(key.name())).isPresent();
        scope.add(
                Kind.MISSING_FOREIGN_KEY,
                key.name(),
                "the target lacks " + shown(key)
                        + altered.map(other -> "; it has " + shown(other)).orElse(""),
                altered.map(other -> scope.remedies().alter("DROP FOREIGN KEY " + Identifier.quote(other.name()))
                                        + "\n")
                                .orElse("")
                        + scope.remedies().alter("ADD " + scope.remedies().foreignKey(key, named)));
    }

    private static String shown(ForeignKey key) {
        return "FOREIGN KEY " + TableRemedies.describe(key, List.of());
    }

    private void compare(Check check) {
        Likeness best = target.checks().stream()
                .map(other -> likeness(check, other))
                .min(Comparator.naturalOrder())
                .orElse(Likeness.DIFFERENT);
        String shown = "CHECK (" + check.condition() + ")";
        if (best == Likeness.UNSEEN) {
            scope.note(Kind.UNSEEN_CHARACTERS, check.name(), Masking.message(shown));
        } else if (best == Likeness.SAME || isImplied(check)) {
            return;
        } else if (!scope.dialect().hasChecks()) {
            scope.note(Kind.UNSUPPORTED, check.name(), "the target's product does not enforce " + shown);
        } else {
            Optional<Check> altered = target.checks().stream()
                    .filter(other -> other.name().equals(check.name()) && target.column(other.name()) == null)
                    .filter(other -> !shards.anyHas(Definition::checks, owed -> same(owed, other)))
                    .findFirst();
            String drop = scope.dialect() == Dialect.MARIADB ? "DROP CONSTRAINT " : "DROP CHECK ";
            scope.add(
                    Kind.MISSING_CHECK,
                    check.name(),
                    "the target lacks " + shown
                            + altered.map(other -> "; it has CHECK (" + other.condition() + ")")
                                    .orElse(""),
                    scope.remedies()
                            .alter(altered.map(other -> drop + Identifier.quote(other.name()) + ", ")
                                            .orElse("") + "ADD "
                                    + scope.remedies().check(check, altered.isPresent() || isFree(check.name()))));
        }
    }

    /** A column that is JSON on the target, or will be once it is added, needs no check to say so. */
    private boolean isImplied(Check check) {
        return shards.first().columns().values().stream().anyMatch(column -> {
            Column onTarget = target.column(column.name());
            return Projection.validatesJson(check, column.name())
                    && (onTarget == null
                            ? column.has(Column.Trait.JSON_TEXT)
                            : onTarget.type().family() == TypeFamily.JSON);
        });
    }

    private boolean isFree(String name) {
        Constraints declared = catalogs.constraints(catalogs.target());
        return Stream.concat(
                        declared.foreignKeys(scope.name()).stream().map(ForeignKey::name),
                        declared.checks(scope.name()).stream().map(Check::name))
                .noneMatch(name::equalsIgnoreCase);
    }
}
