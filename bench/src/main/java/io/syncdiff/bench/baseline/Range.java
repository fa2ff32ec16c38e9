package io.syncdiff.bench.baseline;

import java.util.ArrayList;
import java.util.List;

/** The keys in {@code (low, high]}. An empty bound is open. */
record Range(List<String> key, List<String> low, List<String> high) {
    Range upTo(List<String> bound) {
        return new Range(key, low, bound);
    }

    Range after(List<String> bound) {
        return new Range(key, bound, high);
    }

    String condition() {
        return "(" + beyond(low, ">", ">") + ") AND (" + beyond(high, "<", "<=") + ")";
    }

    private String beyond(List<String> bound, String operator, String lastOperator) {
        List<String> alternatives = new ArrayList<>();
        StringBuilder equalSoFar = new StringBuilder();
        for (int i = 0; i < bound.size(); i++) {
            alternatives.add(
                    "(%s%s %s ?)".formatted(equalSoFar, key.get(i), i == bound.size() - 1 ? lastOperator : operator));
            equalSoFar.append(key.get(i)).append(" = ? AND ");
        }
        return bound.isEmpty() ? "TRUE" : String.join(" OR ", alternatives);
    }

    List<String> parameters() {
        List<String> parameters = new ArrayList<>();
        for (List<String> bound : List.of(low, high)) {
            for (int i = 1; i <= bound.size(); i++) parameters.addAll(bound.subList(0, i));
        }
        return parameters;
    }
}
