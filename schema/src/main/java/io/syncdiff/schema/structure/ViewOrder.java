package io.syncdiff.schema.structure;

import io.syncdiff.schema.sql.Lexer;
import io.syncdiff.schema.sql.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts views in an order in which they can be created. */
final class ViewOrder {
    private ViewOrder() {}

    static List<Stored> dependenciesFirst(List<Stored> views) {
        Map<String, Stored> left = new LinkedHashMap<>();
        views.forEach(view -> left.put(view.name().table(), view));
        List<Stored> ordered = new ArrayList<>();
        views.forEach(view -> visit(view.name().table(), left, ordered));
        return ordered;
    }

    private static void visit(String name, Map<String, Stored> left, List<Stored> ordered) {
        Stored view = left.remove(name);
        if (view != null) {
            List<Token> tokens = Lexer.tokens(view.object().body());
            for (int i = 2; i < tokens.size(); i++) {
                // The catalog names every table with its schema.
                if (tokens.get(i - 1).is(".")
                        && tokens.get(i - 2).text().equals(view.object().name().schema())) {
                    visit(tokens.get(i).text(), left, ordered);
                }
            }
            ordered.add(view);
        }
    }
}
