package io.syncdiff.cli;

import org.junit.jupiter.api.Test;

class ShardsTest extends TwoSchemas {
    private Outcome shards() {
        return Outcome.of("shards", "--config", config("""
                data-sources.old.route-rules = ['all']
                routes.all = { schema-pattern = '$db', table-pattern = 't*', target-schema = '$db', target-table = 't' }
                """));
    }

    @Test
    void listsVersionsWithTheirJoinOrTheirConflict() {
        source.execute("CREATE TABLE t2 LIKE t; CREATE TABLE t3 LIKE t");
        shards().exits(0).prints(".t: 3 shards in 1 version\n");

        source.execute("ALTER TABLE t3 ADD tax INT");
        shards().exits(1)
                .prints(
                        "3 shards in 2 versions",
                        "version 2: old:" + source.name() + ".t3\n    `tax` int NULL\n",
                        "join: (`id` int NOT NULL",
                        "missing-column: column tax");
        target.execute("ALTER TABLE t ADD tax INT");
        shards().exits(0);

        source.execute("ALTER TABLE t2 ADD tax DATE");
        shards().exits(1).prints("3 versions", "conflict in column tax: the types clash", "uncovered-shard");
    }
}
