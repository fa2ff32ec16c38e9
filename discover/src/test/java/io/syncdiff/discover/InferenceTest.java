package io.syncdiff.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.core.Database;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InferenceTest {
    private final Estate estate = new Estate();

    @AfterEach
    void drop() {
        estate.close();
    }

    @Test
    void suffixesOnSchemasTablesOrBothTakeOneRouteEach() {
        estate.sources("$db_00.users", "$db_01.users", "$db_00.orders_9", "$db_01.orders_10", "$db_00.t1", "$db_00.t2");
        estate.sources("$log.hits_2026_01", "$log.hits_2026_02", "$log.sales2026q1", "$log.sales2026q2", "$log.plain");
        estate.targets("$db.users", "$db.orders", "$db.t1", "$db.t2", "$log.hits", "$log.sales", "$log.plain");
        Proposal proposal = estate.discover();
        assertThat(estate.matches(proposal))
                .containsExactly(
                        "$db.orders <- $db_00.orders_9 $db_01.orders_10",
                        "$db.t1 <- $db_00.t1",
                        "$db.t2 <- $db_00.t2",
                        "$db.users <- $db_00.users $db_01.users",
                        "$log.hits <- $log.hits_2026_01 $log.hits_2026_02",
                        "$log.plain <- $log.plain",
                        "$log.sales <- $log.sales2026q1 $log.sales2026q2");
        assertThat(proposal.routes()).isEqualTo(4);
        assertThat(proposal.text()).contains("table-pattern = \"orders_[0-9]*\"");
        Estate.run(proposal).requireEqual();
    }

    @Test
    void backupsAndLookalikesAreListedAndNeverPassForEqual() {
        estate.sources("$a.orders_0", "$a.orders_1", "$a.orders_20260101", "$a.orders_1_bak", "$a.forgotten");
        estate.create(estate.source, "(k INT, v INT)", "$a.orders_2");
        estate.targets("$a.orders");
        estate.create(estate.target, "(other INT)", "$a.surplus");
        Proposal proposal = estate.discover();
        assertThat(estate.matches(proposal)).containsExactly("$a.orders <- $a.orders_0 $a.orders_1");
        assertThat(estate.leftovers(proposal))
                .containsExactly(
                        "unmatched source:$a.forgotten",
                        "ambiguous source:$a.orders_1_bak",
                        "ambiguous source:$a.orders_2",
                        "ambiguous source:$a.orders_20260101",
                        "unmatched target:$a.surplus");
        assertThat(proposal.text()).contains("orders_1_bak", "orders_(0|1)$", "\nexport-fix-sql = false");
        DiffResult result = Estate.run(proposal);
        assertThat(result.table(estate.name("$a.orders")).verdict()).isEqualTo(Verdict.EQUAL);
        assertThat(result.table(estate.name("$a.forgotten")).verdict()).isEqualTo(Verdict.DIFFERENT);
    }

    @Test
    void renamedSchemasAndTablesAreFoundOnlyWhereOneReadingFits() {
        estate.sources("$old.users", "$old.Mixed");
        estate.targets("$new.users", "$new.mixed");
        estate.create(estate.source, "(id INT, sku INT, qty INT)", "$old.cart_0", "$old.cart_1");
        estate.create(estate.target, "(qty INT, id BIGINT, sku INT)", "$new.baskets");
        estate.create(estate.source, "(a INT, b INT, c INT)", "$old.one");
        estate.create(estate.target, "(a INT, b INT, c INT)", "$new.left", "$new.right");
        estate.create(estate.source, "(id INT, label TEXT)", "$old.colors");
        estate.create(estate.target, "(id INT, label TEXT)", "$new.sizes");
        Proposal proposal = estate.discover();
        assertThat(estate.matches(proposal))
                .containsExactly(
                        "$new.baskets <- $old.cart_0 $old.cart_1",
                        "$new.mixed <- $old.Mixed",
                        "$new.users <- $old.users");
        assertThat(estate.leftovers(proposal)).contains("ambiguous source:$old.colors", "ambiguous source:$old.one");
        assertThat(proposal.text()).contains("by the columns alone");
    }

    @Test
    void renamedShardSchemasPairByTheirNumbers() {
        estate.sources("$old_01.t", "$old_02.t");
        estate.targets("$new_1.t", "$new_2.t");
        assertThat(estate.matches(estate.discover())).containsExactly("$new_1.t <- $old_01.t", "$new_2.t <- $old_02.t");
    }

    @Test
    void schemasThatWereNotChosenStayOut() {
        estate.sources("$db_1.t", "$db_2.t", "$db_3.t", "$db.t", "$same.t");
        estate.targets("$db.t", "$same.t");
        estate.source.execute(estate.name("INSERT $db_3.t VALUES (1,'x',1); INSERT $db.t VALUES (2,'x',1)"));
        estate.source.execute(estate.name("INSERT $same.t VALUES (1,'x',1)"));
        Proposal proposal = estate.discovery("$db_[1-2]", "$db $same").run();
        assertThat(estate.matches(proposal)).containsExactly("$db.t <- $db_1.t $db_2.t");
        DiffResult result = Estate.run(proposal);
        assertThat(result.table(estate.name("$db.t")).verdict()).isEqualTo(Verdict.EQUAL);
        assertThat(result.table(estate.name("$same.t")).sources()).isEmpty();
    }

    @Test
    void oneServerCanBeBothSides() {
        estate.sources("$db_1.t", "$db_2.t", "$db.t");
        Database server = Database.of(estate.source.endpoint().url());
        Proposal proposal = Discovery.create()
                .source(server, estate.name("$db*"))
                .target(server, estate.name("$db"))
                .run();
        assertThat(estate.matches(proposal)).containsExactly("$db.t <- $db_1.t $db_2.t");
        Estate.run(proposal).requireEqual();
    }

    @Test
    void namesStayText() {
        String odd = "a\"b'\\ [x]*?\n[task]#`é表";
        estate.sources("$~s-1." + odd + "_1", "$~s-1." + odd + "_2", "$~s-1.left\nx = 1");
        estate.targets("$~s." + odd);
        Proposal proposal = estate.discover();
        assertThat(estate.matches(proposal))
                .containsExactly("$~s." + odd + " <- $~s-1." + odd + "_1 $~s-1." + odd + "_2");
        assertThat(proposal.text()).contains("é表", "left\\nx = 1");
        assertThat(Estate.run(proposal).table(estate.name("$~s.") + odd).verdict())
                .isEqualTo(Verdict.EQUAL);
    }

    @Test
    void misspeltSchemaIsAnError() {
        estate.sources("$shop.t");
        estate.targets("$shop.t");
        assertThatThrownBy(estate.discovery("$shop $shpo", "$shop")::run)
                .hasMessageContaining("sees no schema " + estate.name("$shpo"));
    }

    @Test
    void originColumnsThatFollowFromNamesAreVerified() {
        estate.sources("$db_00.t_1", "$db_00.t_2", "$db_10.t_1", "$db_10.t_2");
        estate.create(
                estate.target,
                "(c_schema CHAR(2), c_table INT, c_source VARCHAR(20), id INT, name VARCHAR(20), amount INT,"
                        + " PRIMARY KEY (c_schema, c_table, id))",
                "$db.t");
        for (String schema : List.of("00", "10")) {
            for (int table = 1; table <= 2; table++) {
                String row = "1, 'é" + schema + table + "', NULL";
                estate.source.execute(estate.name("INSERT $db_" + schema + ".t_" + table + " VALUES (" + row + ")"));
                estate.target.execute(
                        estate.name("INSERT $db.t VALUES ('" + schema + "', " + table + ", 'mysql-a', " + row + ")"));
            }
        }
        Proposal proposal = estate.discover();
        assertThat(proposal.text())
                .contains("c_schema is verified", "c_table is verified", "c_source is ignored", "extract-schema");
        Estate.run(proposal).requireEqual();

        estate.target.execute(estate.name("UPDATE $db.t SET c_table = 3 WHERE name = 'é001'"));
        assertThat(Estate.run(proposal).verdict()).isEqualTo(Verdict.DIFFERENT);
    }

    @Test
    void originColumnThatOnlyLooksRightIsIgnoredWithItsKey() {
        estate.sources("$db.t_1", "$db.t_2");
        estate.create(
                estate.target,
                "(id INT, name VARCHAR(20), amount INT, c_table INT, PRIMARY KEY (id, c_table))",
                "$db.t");
        estate.source.execute(estate.name("INSERT $db.t_1 VALUES (1,'a',1); INSERT $db.t_2 VALUES (1,'b',1)"));
        estate.target.execute(estate.name("INSERT $db.t VALUES (1,'a',1,2), (1,'b',1,1)"));
        Proposal proposal = estate.discover();
        assertThat(proposal.text())
                .contains("c_table is ignored", "drops its indexes (PRIMARY)", "\nexport-fix-sql = false");
        Estate.run(proposal).requireEqual();

        estate.target.execute(estate.name("UPDATE $db.t SET amount = 2 WHERE name = 'b'"));
        assertThat(Estate.run(proposal).verdict()).isEqualTo(Verdict.DIFFERENT);
    }
}
