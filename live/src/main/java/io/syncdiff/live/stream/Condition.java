package io.syncdiff.live.stream;

import io.syncdiff.live.stream.StreamRule.Operator;
import io.syncdiff.model.TypeFamily;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Compares some columns with as many constants, the first pair that differs deciding. */
record Condition(List<String> columns, Operator operator, List<Object> constants) {
    Predicate<RowImage> bind(Layout layout) {
        int[] indexes = columns.stream().mapToInt(layout::indexOf).toArray();
        List<ToIntFunction<Object>> comparisons = new ArrayList<>();
        for (int i = 0; i < indexes.length; i++) {
            comparisons.add(comparison(layout.field(indexes[i]).column(), constants.get(i)));
        }
        return image -> {
            int order = 0;
            for (int i = 0; i < indexes.length && order == 0; i++) {
                Object value = image.logged(indexes[i]);
                if (value == null) {
                    return false;
                }
                order = comparisons.get(i).applyAsInt(value);
            }
            return holds(order);
        };
    }

    private boolean holds(int order) {
        return switch (operator) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
        };
    }

    private ToIntFunction<Object> comparison(LoggedColumn column, Object constant) {
        TypeFamily family = column.family();
        return switch (family) {
            case INTEGER, DECIMAL, FLOATING, BIT, YEAR -> {
                BigDecimal number =
                        new BigDecimal(as(Number.class, column, constant).toString());
                yield value -> new BigDecimal(value.toString()).compareTo(number);
            }
            case BINARY, GEOMETRY, VECTOR -> {
                byte[] bytes = as(byte[].class, column, constant);
                yield value -> Arrays.compareUnsigned((byte[]) value, bytes);
            }
            case DATE, TIME, DATETIME, TIMESTAMP -> {
                BigDecimal moment = moment(as(String.class, column, constant));
                yield value -> moment((String) value).compareTo(moment);
            }
            default -> {
                String text = as(String.class, column, constant);
                if (operator != Operator.EQUAL && operator != Operator.NOT_EQUAL) {
                    throw new UnreadableLog("only the server knows the order of column " + column.name()
                            + ". Compare it for equality, or use another column");
                }
                yield value -> text.equals(value) ? 0 : 1;
            }
        };
    }

    /** The digits of a date or time, which order as it does. A date stands for its midnight. */
    private static BigDecimal moment(String text) {
        String whole = text.matches("\\d{4}-\\d\\d-\\d\\d") ? text + " 00:00:00" : text;
        if (!whole.matches("(\\d{4}-\\d\\d-\\d\\d |-?\\d?)\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?")) {
            throw new UnreadableLog("a rule's date or time is not written as in 2026-01-31 23:59:59. Correct the rule");
        }
        BigDecimal digits = new BigDecimal(whole.replaceAll("[-: ]", ""));
        return text.startsWith("-") ? digits.negate() : digits;
    }

    private static <T> T as(Class<T> type, LoggedColumn column, Object constant) {
        if (!type.isInstance(constant)) {
            throw new UnreadableLog("column " + column.name() + " can only be compared with a " + type.getSimpleName()
                    + ". Correct the rule");
        }
        return type.cast(constant);
    }
}
