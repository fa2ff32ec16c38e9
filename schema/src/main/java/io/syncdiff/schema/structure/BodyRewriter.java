package io.syncdiff.schema.structure;

import io.syncdiff.model.Identifier;
import io.syncdiff.model.TableName;
import io.syncdiff.schema.sql.Cursor;
import io.syncdiff.schema.sql.Lexer;
import io.syncdiff.schema.sql.Token;
import io.syncdiff.schema.structure.Renames.Selected;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gives the body of a view or program the target's names, without the name of its own schema. Strings and comments stay
 * as they are, and so does a name whose meaning is in doubt: that can cause a finding, but never hides one.
 */
final class BodyRewriter {
    private static final Set<String> BEFORE_TABLE =
            Set.of("from", "join", "straight_join", "into", "update", "table", "truncate", "insert", "replace", "call");
    private static final Set<String> AFTER_TABLES = Set.of(
            "select", "where", "set", "on", "group", "order", "having", "limit", "values", "value", "using", ";");

    private final Renames renames;
    private final String home;
    private final String targetHome;
    private final Map<String, Selected> qualifiers = new HashMap<>();
    private final Set<Selected> used = new LinkedHashSet<>();

    /** Names joined by dots. */
    private record Chain(List<Token> parts, boolean namesTable, boolean isAlias, boolean isCall) {
        String part(int index) {
            return parts.get(index).text();
        }
    }

    /**
     * A rewriter for one body.
     *
     * @param home the schema that holds the object
     * @param triggerTable what {@code NEW} and {@code OLD} stand for, or empty
     */
    BodyRewriter(Renames renames, String home, String targetHome, String triggerTable) {
        this.renames = renames;
        this.home = home;
        this.targetHome = targetHome;
        renames.selected(new TableName(home, triggerTable)).ifPresent(table -> {
            qualifiers.put("new", table);
            qualifiers.put("old", table);
        });
    }

    String rewrite(String sql, String sqlMode) {
        StringBuilder rewritten = new StringBuilder();
        int copied = 0;
        for (Chain chain : chains(new Cursor(Lexer.tokens(sql, sqlMode)))) {
            List<String> names = onTarget(chain);
            if (!names.equals(chain.parts().stream().map(Token::text).toList())) {
                rewritten.append(sql, copied, chain.parts().get(0).start());
                rewritten.append(
                        String.join(".", names.stream().map(Identifier::quote).toList()));
                copied = chain.parts().get(chain.parts().size() - 1).end();
            }
        }
        return rewritten.append(sql, copied, sql.length()).toString();
    }

    private List<Chain> chains(Cursor in) {
        List<Chain> chains = new ArrayList<>();
        boolean inFrom = false;
        String previous = "";
        while (!in.atEnd()) {
            Token token = in.next();
            String word = token.canonical();
            if (token.isName() && !BEFORE_TABLE.contains(word)) {
                List<Token> parts = new ArrayList<>(List.of(token));
                while (in.peek(0).is(".") && in.peek(1).isName()) {
                    in.next();
                    parts.add(in.next());
                }
                boolean table =
                        parts.size() <= 2 && (BEFORE_TABLE.contains(previous) || (inFrom && previous.equals(",")));
                Chain chain = new Chain(
                        parts, table, previous.equals("as"), in.peek(0).is("("));
                chains.add(chain);
                if (table) {
                    noteTable(chain, in.peek(in.peek(0).is("as") ? 1 : 0));
                }
            }
            inFrom = word.equals("from") || word.equals("update") || (inFrom && !AFTER_TABLES.contains(word));
            // Joins come in parentheses; INSERT( and REPLACE( are functions.
            boolean opensJoin = word.equals("(") && (previous.equals("from") || previous.endsWith("join"));
            previous = opensJoin ? previous : word.equals("update") && previous.equals("key") ? "" : word;
        }
        return chains;
    }

    private TableName table(Chain chain, int length) {
        return length == 1 ? new TableName(home, chain.part(0)) : new TableName(chain.part(0), chain.part(1));
    }

    private void noteTable(Chain chain, Token following) {
        renames.selected(table(chain, chain.parts().size())).ifPresent(table -> {
            used.add(table);
            if (following.isName()) {
                qualifiers.put(Identifier.fold(following.text()), table);
            }
        });
    }

    private List<String> onTarget(Chain chain) {
        int length = chain.parts().size();
        String last = chain.part(length - 1);
        if (chain.namesTable() || (length == 2 && chain.isCall())) {
            return qualified(table(chain, length));
        } else if (length == 1) {
            return List.of(chain.isAlias() || chain.isCall() ? last : bareColumn(last));
        }
        Selected alias = length == 2 ? qualifiers.get(Identifier.fold(chain.part(0))) : null;
        TableName table = table(chain, length - 1);
        Optional<Selected> owner = Optional.ofNullable(alias).or(() -> renames.selected(table));
        boolean keepsQualifier = alias != null || (owner.isEmpty() && length == 2);
        List<String> names = new ArrayList<>(keepsQualifier ? List.of(chain.part(0)) : qualified(table));
        names.add(owner.map(selected -> selected.columns().onTarget(last)).orElse(last));
        return names;
    }

    private List<String> qualified(TableName name) {
        TableName onTarget = renames.onTarget(name);
        boolean atHome = onTarget.schema().equals(targetHome)
                || (name.schema().equals(home) && renames.selected(name).isEmpty());
        return atHome ? List.of(onTarget.table()) : List.of(onTarget.schema(), onTarget.table());
    }

    /** The new name, if all the tables in the body that have such a column agree on it. */
    private String bareColumn(String name) {
        List<String> candidates = used.stream()
                .filter(table -> table.table().column(name).isPresent())
                .map(table -> table.columns().onTarget(name))
                .distinct()
                .toList();
        return candidates.size() == 1 ? candidates.get(0) : name;
    }
}
