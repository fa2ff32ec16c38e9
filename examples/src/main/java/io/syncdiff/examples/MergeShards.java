package io.syncdiff.examples;

import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.DiffListener;
import io.syncdiff.core.Route;
import io.syncdiff.model.RowDifference;

/** Checks that a table {@code orders} holds exactly the rows of all shards {@code orders_*}, on any number of servers. */
public final class MergeShards implements DiffListener {

    /** Takes the URL of each schema that holds shards, then the target's. */
    public static void main(String[] args) {
        Database target = Database.of(args[args.length - 1]);
        DiffBuilder builder = Diff.builder().target(target).tables(target.schema() + ".orders");
        for (int i = 0; i < args.length - 1; i++) {
            Database shards = Database.of(args[i]).name("shards" + i);
            builder.source(shards.route(Route.tables(shards.schema(), "orders_*", target.schema(), "orders")));
        }
        try (Diff diff = builder.listener(new MergeShards()).build()) {
            System.out.println(diff.run().verdict().label());
        }
    }

    @Override
    public void difference(RowDifference difference) {
        if (difference instanceof RowDifference.Conflict conflict) {
            System.out.println(conflict.key() + " is in " + conflict.sources().size() + " shards");
        } else {
            System.out.println(
                    difference.key() + " differs; see " + difference.row().origin());
        }
    }
}
