package io.syncdiff.core.check;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowLayout;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.spill.Numbered;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges both sides' sorted rows into suspects. Duplicates count. Opens no connections or files. */
public final class RowMerge {
    private final RowMatcher matcher;
    private final boolean identified;
    /** Whether the target spells the source's JSON in its own way, so that a repair counts copies by value. */
    private final boolean respelt;
    /** Where rows have no identity: the last target row that had a partner, and how many copies of it have had one. */
    private @Nullable Row matched;

    private long matchedCopies;
    /** As {@link #matchedCopies}, in any spelling. */
    private long matchedEquals;

    public RowMerge(RowLayout layout) {
        this.matcher = new RowMatcher(layout);
        this.identified = layout.hasIdentity();
        this.respelt = layout.columns().stream()
                .anyMatch(column -> column.target().type().family() == TypeFamily.JSON
                        && column.source().type().family() != TypeFamily.JSON);
    }

    /** The order that both sides must be in. */
    public Comparator<Row> order() {
        return matcher::sort;
    }

    /** Reports every row that has no equal partner. */
    public void merge(Iterator<Numbered<Row>> sourceRows, Iterator<Numbered<Row>> targetRows, Suspects suspects) {
        PeekingIterator<Numbered<Row>> source = Iterators.peekingIterator(sourceRows);
        PeekingIterator<Numbered<Row>> target = Iterators.peekingIterator(targetRows);
        while (source.hasNext() || target.hasNext()) {
            step(source, target, suspects);
        }
    }

    /** Takes the least key from either side or both. */
    private void step(PeekingIterator<Numbered<Row>> source, PeekingIterator<Numbered<Row>> target, Suspects suspects) {
        int order = !source.hasNext()
                ? 1
                : !target.hasNext()
                        ? -1
                        : matcher.merge(source.peek().value(), target.peek().value());
        if (order > 0) {
            Row stray = target.next().value();
            long surplus = 1;
            for (;
                    !identified
                            && target.hasNext()
                            && matcher.identical(stray, target.peek().value());
                    surplus++) {
                target.next();
            }
            for (long left = surplus; left > 0; left--) {
                suspects.targetOnly(stray, copiesMatched(stray) + surplus);
            }
            return;
        }
        Numbered<Row> first = source.next();
        Row partner = order == 0 ? target.next().value() : null;
        if (partner != null && !identified) {
            matchedCopies = copiesMatched(partner) + 1;
            matchedEquals = equalsMatched(first.value()) + 1;
            matched = partner;
        }
        if (identified
                && source.hasNext()
                && matcher.merge(first.value(), source.peek().value()) == 0) {
            List<Row> rivals = new ArrayList<>(List.of(first.value()));
            while (source.hasNext()
                    && matcher.merge(first.value(), source.peek().value()) == 0) {
                rivals.add(source.next().value());
            }
            suspects.repeated(rivals);
        } else if (partner == null) {
            suspects.sourceOnly(first, respelt ? equalsMatched(first.value()) : copiesMatched(first.value()));
        } else if (!matcher.differing(first.value(), partner).isEmpty()) {
            suspects.changed(first, partner);
        }
    }

    private long equalsMatched(Row source) {
        return respelt && matched != null && matcher.merge(source, matched) == 0 ? matchedEquals : 0;
    }

    private long copiesMatched(Row row) {
        return matched != null && matcher.identical(matched, row) ? matchedCopies : 0;
    }

    /** Takes the rows that seem to differ, with how many copies the target has of each. Source rows keep their numbers. */
    public interface Suspects {
        void sourceOnly(Numbered<Row> source, long targetCopies);

        void targetOnly(Row target, long targetCopies);

        void changed(Numbered<Row> source, Row target);

        /** Source rows with one identity. */
        void repeated(List<Row> sources);
    }
}
