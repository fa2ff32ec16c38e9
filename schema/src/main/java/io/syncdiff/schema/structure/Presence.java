package io.syncdiff.schema.structure;

import com.google.common.collect.Iterables;
import io.syncdiff.model.Column;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the table or the columns that one side lacks. */
final class Presence {
    private Presence() {}

    interface Remedy {
        @Nullable
        String of(Kind kind, String column);
    }

    static List<Finding> findings(TableMatch match, Remedy remedy) {
        CatalogTable target = match.target();
        if (target == null) {
            String message = "the table is missing on the target; the source has "
                    + Words.some(
                            match.sources().stream().map(CatalogTable::location).toList());
            return List.of(finding(Kind.MISSING_TABLE, match, "", message, remedy));
        }
        if (match.sources().isEmpty()) {
            return List.of(finding(Kind.EXTRA_TABLE, match, "", "only the target has the table", remedy));
        }
        ColumnRules rules = match.columns();
        if (rules.isEmpty()
                && Iterables.all(
                        match.sources(),
                        source -> source.table().columns().equals(target.table().columns()))) {
            return List.of();
        }
        Map<String, String> wanted = new LinkedHashMap<>();
        for (CatalogTable source : match.sources()) {
            for (Column column : source.table().columns()) {
                String name = rules.onTarget(column.name());
                wanted.putIfAbsent(Identifier.fold(name), name);
            }
        }
        List<String> extra = new ArrayList<>();
        for (Column column : target.table().columns()) {
            if (wanted.remove(Identifier.fold(column.name())) == null && !rules.isOrigin(column.name())) {
                extra.add(column.name());
            }
        }
        Stream<Finding> missing = wanted.values().stream()
                .filter(name -> !rules.ignores(name))
                .map(name -> finding(
                        Kind.MISSING_COLUMN, match, name, "column " + name + " is missing on the target", remedy));
        return Stream.concat(
                        missing,
                        extra.stream()
                                .filter(name -> !rules.ignores(name))
                                .map(name -> finding(
                                        Kind.EXTRA_COLUMN, match, name, "only the target has column " + name, remedy)))
                .toList();
    }

    private static Finding finding(Kind kind, TableMatch match, String column, String message, Remedy remedy) {
        return Finding.of(kind, match.name(), column, message, remedy.of(kind, column));
    }
}
