package io.syncdiff.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.syncdiff.model.Row;
import io.syncdiff.model.RowDifference;
import io.syncdiff.spill.Spool;
import java.util.List;
import java.util.function.Function;

/** Remembers texts that rows give, in eight bytes each. It mistakes under one new text in a hundred million for those. */
final class Marks {
    private final Function<Row, List<String>> marking;
    private final BloomFilter<CharSequence> seen;

    /** Takes the most texts that a row gives. */
    Marks(List<Spool<RowDifference>> rows, int perRow, Function<Row, List<String>> marking) {
        this.marking = marking;
        long texts = perRow * rows.stream().mapToLong(Spool::size).sum();
        this.seen = BloomFilter.create(Funnels.stringFunnel(UTF_8), Math.max(texts, 100_000), 1e-12);
        rows.forEach(spool -> spool.forEach(row -> marking.apply(row.row()).forEach(seen::put)));
    }

    boolean has(String text) {
        return seen.mightContain(text);
    }

    boolean hasAnyOf(RowDifference difference) {
        return marking.apply(difference.row()).stream().anyMatch(this::has);
    }
}
