package io.syncdiff.schema.structure;

import com.google.common.collect.Iterables;
import io.syncdiff.model.Column;
import io.syncdiff.model.Column.Trait;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import io.syncdiff.schema.sql.Ddl;
import io.syncdiff.schema.sql.Defaults;
import io.syncdiff.schema.sql.Dialect;
import io.syncdiff.schema.sql.Meaning;
import io.syncdiff.schema.structure.Masking.Likeness;
import java.util.Objects;
import java.util.function.Function;

/** Compares one column of the source with the target's. */
final class ColumnPair {
    private final TableScope scope;
    private final Column source;
    private final Column target;
    private final boolean someShardsLackIt;
    private final boolean alike;

    ColumnPair(TableScope scope, Column source, Column target, boolean someShardsLackIt) {
        this.scope = scope;
        this.source = source;
        this.target = target;
        this.someShardsLackIt = someShardsLackIt;
        this.alike = Objects.equals(source, target);
    }

    void compare() {
        if (!alike) {
            compareType();
            compareNullability();
            compareOptions();
        }
        compareDefault();
        compareGeneration();
        if (Iterables.any(source.type().members(), label -> Masking.mayHide(source.type(), label))) {
            unseen("the labels");
        }
    }

    private void compareType() {
        TypeFit fit = TypeFit.of(source, target);
        String types = sides("the type of", column -> column.type().declaration());
        if (fit == TypeFit.NARROWER) {
            differ(Kind.NARROWER_TYPE, types + ", which does not hold all its values");
        } else if (fit == TypeFit.WIDER) {
            scope.note(Kind.WIDER_TYPE, target.name(), types);
        }
    }

    private void compareNullability() {
        // MariaDB has no NOT NULL for a generated column.
        boolean impossible = target.generated() != null && scope.dialect() == Dialect.MARIADB;
        if (source.nullable() && !target.nullable()) {
            differ(Kind.ADDED_NOT_NULL, "column " + target.name() + " is NOT NULL on the target only");
        } else if (!source.nullable() && target.nullable() && !someShardsLackIt && !impossible) {
            differ(Kind.LOST_NOT_NULL, "column " + target.name() + " is NOT NULL on the source only");
        }
    }

    private void compareDefault() {
        String folded = Identifier.fold(target.name());
        boolean hidden = scope.target().unseenDefaults().contains(folded)
                || Iterables.any(
                        scope.shards().all(), shard -> shard.unseenDefaults().contains(folded));
        if (!hidden
                && alike
                && (source.defaultValue() == null
                        || !source.defaultValue().text().contains("?"))) {
            return;
        }
        String from = Defaults.meaning(source);
        String to = Defaults.meaning(target);
        boolean computed = source.defaultValue() != null
                && (source.defaultValue().expression() || source.type().isLob());
        Likeness likeness =
                computed ? Masking.ofExpressions(from, to) : from.equals(to) ? Likeness.SAME : Likeness.DIFFERENT;
        if (likeness == Likeness.UNSEEN || (hidden && Masking.masked(from, "?").equals(Masking.masked(to, "?")))) {
            unseen("the default");
        } else if (likeness == Likeness.DIFFERENT && !from.isEmpty()) {
            differ(Kind.LOST_DEFAULT, sides("the default of", ColumnPair::shownDefault));
        } else if (likeness == Likeness.DIFFERENT && !someShardsLackIt) {
            option(sides("the default of", ColumnPair::shownDefault));
        }
    }

    private static String shownDefault(Column column) {
        return column.defaultValue() == null
                ? "none"
                : Ddl.defaultValue(column.defaultValue(), column.type(), Dialect.ANY);
    }

    private void compareGeneration() {
        Column.Generated from = source.generated();
        Column.Generated to = target.generated();
        Likeness likeness = from == null || to == null
                ? (Objects.equals(from, to) ? Likeness.SAME : Likeness.DIFFERENT)
                : Masking.ofExpressions(Meaning.ofExpression(from.expression()), Meaning.ofExpression(to.expression()));
        if (likeness == Likeness.UNSEEN) {
            unseen("the expression");
        } else if (likeness == Likeness.DIFFERENT) {
            differ(
                    Kind.ALTERED_GENERATION,
                    sides(
                            "the expression of",
                            c -> c.generated() == null ? "none" : c.generated().expression()));
        } else if (from != null && to != null && from.stored() != to.stored()) {
            option(sides(
                    "the storage of",
                    c -> c.generated() != null && c.generated().stored() ? "STORED" : "VIRTUAL"));
        }
    }

    private void compareOptions() {
        if (!source.name().equals(target.name())) {
            scope.note(Kind.LETTER_CASE, target.name(), Words.sides("a column", source.name(), target.name()));
        }
        String onUpdate = sides("ON UPDATE of", column -> Objects.toString(column.onUpdate(), "none"));
        if (source.onUpdate() != null && target.onUpdate() == null) {
            differ(Kind.LOST_DEFAULT, onUpdate);
        } else if (source.onUpdate() == null && target.onUpdate() != null) {
            option(onUpdate);
        }
        String counts = sides("AUTO_INCREMENT of", column -> column.has(Trait.AUTO_INCREMENT) ? "on" : "off");
        if (source.has(Trait.AUTO_INCREMENT) && !target.has(Trait.AUTO_INCREMENT)) {
            Column counting = mended().with(Trait.AUTO_INCREMENT, true).withDefault(null);
            String remedy = scope.remedies()
                    .restoreCounter(scope.target(), counting, scope.shards().nextAutoIncrement());
            scope.add(Kind.LOST_AUTO_INCREMENT, target.name(), counts, remedy);
        } else if (source.has(Trait.AUTO_INCREMENT) != target.has(Trait.AUTO_INCREMENT)) {
            option(counts);
        }
        if (source.has(Trait.INVISIBLE) != target.has(Trait.INVISIBLE)) {
            option(sides("column", column -> column.has(Trait.INVISIBLE) ? "invisible" : "visible"));
        }
    }

    /** One remedy mends all that differs in a column, so that none undoes another. It keeps what is only a notice. */
    private void differ(Kind kind, String message) {
        Column mended = mended();
        boolean wasVirtual = target.generated() != null && !target.generated().stored();
        boolean isVirtual = mended.generated() != null && !mended.generated().stored();
        // A server cannot turn a virtual column into an ordinary one.
        scope.add(
                kind,
                target.name(),
                message,
                wasVirtual && !isVirtual ? null : scope.remedies().modify(scope.target(), mended));
    }

    private Column mended() {
        Column typed = TypeFit.of(source, target) == TypeFit.NARROWER ? source : target;
        Column.Generated generated = source.generated();
        if (generated != null) {
            generated = new Column.Generated(
                    generated.expression(),
                    target.generated() == null || target.generated().stored());
        }
        boolean plain = generated == null;
        return new Column(
                        target.name(),
                        typed.type().collatedAs(target.type()),
                        source.nullable() || (someShardsLackIt && target.nullable()),
                        source.defaultValue() == null && plain ? target.defaultValue() : source.defaultValue(),
                        source.onUpdate() == null && plain && typed.equals(target)
                                ? target.onUpdate()
                                : source.onUpdate(),
                        generated,
                        target.traits())
                .with(Trait.JSON_TEXT, typed.has(Trait.JSON_TEXT));
    }

    private void option(String message) {
        scope.note(Kind.COLUMN_OPTION, target.name(), message);
    }

    private void unseen(String what) {
        scope.note(Kind.UNSEEN_CHARACTERS, target.name(), Masking.message(what + " of column " + target.name()));
    }

    private String sides(String what, Function<Column, String> shown) {
        return Words.sides(what + " " + target.name(), shown.apply(source), shown.apply(target));
    }
}
