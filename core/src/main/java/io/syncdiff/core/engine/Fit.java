package io.syncdiff.core.engine;

import com.google.common.base.Equivalence;
import com.google.common.base.Suppliers;
import io.syncdiff.model.Table;
import io.syncdiff.mysql.ScanKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the tables of a pair fit together: all that follows from their definitions and settings, whatever they are called
 * and hold. Thread-safe.
 */
final class Fit {
    private final ColumnMatch match;
    private final @Nullable Identity identity;
    private final Supplier<KeyChoice> keys;
    private final Supplier<Optional<KeyChoice.Shared>> shared;

    /** The target is the first member. */
    Fit(List<Member> members, TableOptions options) {
        this.match = new ColumnMatch(members, options);
        this.identity = Identity.find(members, match).orElse(null);
        this.keys = Suppliers.memoize(() -> new KeyChoice(members, match, identity));
        this.shared = Suppliers.memoize(() -> keys.get().shared(options.splitColumns()));
    }

    /** Equal only for pairs that have the same fit, as the copies of a table in each tenant's schema do. */
    static Object signature(List<Member> members, TableOptions options) {
        Equivalence<Object> same = Equivalence.identity();
        List<Object> parts = new ArrayList<>();
        parts.add(same.wrap(options));
        for (Member member : members) {
            Table table = member.table();
            parts.addAll(List.of(
                    member.instance(), same.wrap(table.columns()), same.wrap(table.indexes()), member.constants()));
        }
        return parts;
    }

    ColumnMatch match() {
        return match;
    }

    @Nullable
    Identity identity() {
        return identity;
    }

    /** A key that every member sorts alike, if there is a good one. */
    Optional<KeyChoice.Shared> sharedKey() {
        return shared.get();
    }

    /** The best key for scanning one member by itself. */
    Optional<ScanKey> ownKey(int member) {
        return keys.get().own(member);
    }
}
