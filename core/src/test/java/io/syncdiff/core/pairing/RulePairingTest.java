package io.syncdiff.core.pairing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.core.Database;
import io.syncdiff.core.Diff;
import io.syncdiff.core.DiffBuilder;
import io.syncdiff.core.DiffSettings;
import io.syncdiff.core.Route;
import io.syncdiff.core.TableRule;
import io.syncdiff.core.engine.Pairing.Pairs;
import io.syncdiff.core.engine.Pairing.Schema;
import io.syncdiff.core.engine.Pairing.SchemaPair;
import io.syncdiff.model.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulePairingTest {
    private static final Database SERVER = Database.at("127.0.0.1", 3306);

    private static DiffBuilder selecting(String... tables) {
        return Diff.builder().source(SERVER).target(SERVER).tables(tables);
    }

    /** Each text lists one server's tables, the target's first. */
    private static Pairs pair(DiffBuilder builder, String target, String... sources) {
        DiffSettings settings = builder.settings();
        Map<String, List<TableName>> sourceTables = new HashMap<>();
        for (int i = 0; i < sources.length; i++) {
            sourceTables.put(settings.sources().get(i).name(), names(sources[i]));
        }
        return new RulePairing(
                        settings.sources(),
                        settings.target(),
                        settings.selection(),
                        settings.options().skipOneSided())
                .pair(sourceTables, names(target));
    }

    private static List<TableName> names(String tables) {
        return Stream.of(tables.split(" "))
                .map(name -> name.split("\\.", 2))
                .map(parts -> new TableName(parts[0], parts[1]))
                .toList();
    }

    private static List<String> lines(Pairs pairs) {
        return pairs.tables().stream()
                .map(pair -> pair.sources().stream()
                                .map(source -> source.location().table())
                                .toList() + " > " + pair.target() + (pair.onTarget() ? "" : " (absent)"))
                .toList();
    }

    @Test
    void tablesOfEitherSideAreSelected() {
        Pairs pairs = pair(selecting("s.*"), "s.both s.extra x.other", "s.both s.missing y.other");
        assertThat(lines(pairs))
                .containsExactly("[s.both] > s.both", "[] > s.extra", "[s.missing] > s.missing (absent)");
        assertThat(pairs.wholeSchemas()).containsExactly(new SchemaPair(new Schema("source", "s"), "s"));
        assertThat(pairs.wildcardSchemas())
                .containsExactlyInAnyOrder(new Schema("source", "s"), new Schema("target", "s"));
        assertThat(pairs.notes()).isEmpty();
    }

    @Test
    void schemaIsWholeOnlyIfNothingInItIsLeftOut() {
        Pairs named = pair(selecting("s.a"), "s.a", "s.a");
        assertThat(named.wholeSchemas()).isEmpty();
        assertThat(named.wildcardSchemas()).isEmpty();
        assertThat(pair(selecting("s.*", "!s.b"), "s.a s.b", "s.a").wholeSchemas())
                .isEmpty();
    }

    @Test
    void namesakeMayDifferInCase() {
        assertThat(lines(pair(selecting("shop.*"), "shop.orders", "Shop.Orders Shop.Gone")))
                .containsExactly("[Shop.Gone] > shop.Gone (absent)", "[Shop.Orders] > shop.orders");
    }

    @Test
    void tablesThatDifferOnlyInCaseAreNeverMergedAsShards() {
        assertThat(lines(pair(selecting("s.*"), "s.t", "s.t s.T")))
                .containsExactly("[s.T] > s.T (absent)", "[s.t] > s.t");
        assertThatThrownBy(() -> pair(selecting("s.*"), "s.ab", "s.Ab s.aB")).hasMessageContaining("more than one way");
    }

    @Test
    void tableRouteBeatsSchemaRouteAndNamesakeIsLeftOut() {
        DiffBuilder builder =
                selecting("new.*").route(Route.schemas("OLD_*", "new"), Route.tables("old_?", "t_[0-9]", "new", "t"));
        Pairs pairs = pair(builder, "new.t new.u", "old_1.t_1 old_2.t_2 old_1.u new.u");
        assertThat(lines(pairs)).containsExactly("[old_1.t_1, old_2.t_2] > new.t", "[old_1.u] > new.u");
        assertThat(pairs.notes()).singleElement().asString().contains("new.u is left out");
    }

    @Test
    void twoRoutesAtOneLevelAreAnErrorOnlyForComparedTables() {
        Route[] routes = {Route.tables("a", "t*", "b", "t"), Route.tables("a", "~^t\\d$", "b", "u")};
        assertThatThrownBy(() -> pair(selecting("b.*").route(routes), "b.t", "a.t1"))
                .hasMessageContaining("both match a.t1");
        assertThat(lines(pair(selecting("c.*").route(routes), "c.t", "a.t1 c.t")))
                .containsExactly("[c.t] > c.t");
    }

    @Test
    void originColumnsHoldTheJoinedGroups() {
        Route route = Route.tables("shop_*", "t_*", "shop", "t")
                .originTable("t_(\\d+)_(\\d+)", "c_table")
                .originSchema("nothing(.*)", "c_schema")
                .originSource("(.*)", "c_source");
        Pairs pairs = pair(selecting("shop.t").route(route), "shop.t", "shop_1.t_20_03");
        assertThat(pairs.tables().get(0).sources().get(0).originColumns())
                .isEqualTo(Map.of("c_table", "2003", "c_schema", "", "c_source", "source"));
        assertThat(pairs.wildcardSchemas()).containsExactly(new Schema("source", "shop_1"));
    }

    @Test
    void urlsPairWhatTheyName() {
        String both = "a.t a.u b.t b.v";
        assertThat(lines(pair(urls("a", "b"), both, both)))
                .containsExactly("[a.t] > b.t", "[a.u] > b.u (absent)", "[] > b.v");
        assertThat(lines(pair(urls("a/u", "b.v"), both, both))).containsExactly("[a.u] > b.v");
        assertThat(lines(pair(urls("a/t", "b"), both, both))).containsExactly("[a.t] > b.t");
        assertThat(lines(pair(urls("a", "b/t"), both, both))).containsExactly("[a.t] > b.t");
        assertThat(lines(pair(urls("a", ""), both, both))).containsExactly("[a.t] > a.t", "[a.u] > a.u");
        assertThat(lines(pair(urls("a", "b").tables("b.t"), both, both))).containsExactly("[a.t] > b.t");
        assertThat(lines(pair(urls("mysql", "b").tables("b.t"), both, both))).containsExactly("[b.t] > b.t");
    }

    @Test
    void misspeltSchemaOrTableOfASourceUrlIsAnError() {
        assertThatThrownBy(() -> pair(urls("shpo", "b"), "b.t", "shop.t"))
                .hasMessageContainingAll("shpo", "Did you mean \"shop\"?");
        assertThatThrownBy(() -> pair(urls("a/ordrs", "b/orders"), "b.orders", "a.orders"))
                .hasMessageContaining("Did you mean \"a.orders\"?");
    }

    private static DiffBuilder urls(String source, String target) {
        return Diff.builder().source("mysql://127.0.0.1/" + source).target("mysql://127.0.0.1/" + target);
    }

    @Test
    void ruleThatSelectsNothingIsAnErrorWithTheNearestName() {
        assertThatThrownBy(() -> pair(selecting("s.orders", "s.custmers"), "s.orders s.customers", "s.orders"))
                .hasMessageContainingAll("\"s.custmers\" matches no table", "Did you mean \"s.customers\"?");
        assertThatThrownBy(() -> pair(selecting("s.*", "!*.*"), "s.t", "s.t")).hasMessageContaining("excludes every");
    }

    @Test
    void otherUnusedRulesGetNotes() {
        DiffBuilder builder = selecting("s.*", "!s.tmp", "gone.*")
                .skipOneSidedTables(true)
                .route(Route.schemas("none", "x").name("idle"))
                .rule(TableRule.on("s.ordrs").chunkRows(5));
        assertThat(pair(builder, "s.orders", "s.orders").notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("!s.tmp"),
                        note -> assertThat(note).contains("gone.*"),
                        note -> assertThat(note).contains("\"idle\""),
                        note -> assertThat(note).contains("s.ordrs", "Did you mean \"s.orders\"?"));
    }

    @Test
    void shardServerThatAddsNoTableGetsANote() {
        assertThat(pair(selecting("s.*").source(SERVER), "s.t", "s.t", "other.t")
                        .notes())
                .singleElement()
                .asString()
                .startsWith("No table of source2 is compared.");
    }

    @Test
    void atMostOneTableRuleApplies() {
        TableRule one = TableRule.on("s.a").chunkRows(1);
        Pairs pairs =
                pair(selecting("s.*").rule(one, TableRule.on("s.*", "!s.a").chunkRows(2)), "s.a s.b", "s.a s.b");
        assertThat(pairs.tables()).map(pair -> pair.options().chunkRows()).containsExactly(1L, 2L);
        assertThatThrownBy(() -> pair(selecting("s.*").rule(one, TableRule.on("s.*")), "s.a", "s.a"))
                .hasMessageContaining("apply to s.a");
    }

    @Test
    void twentyThousandTablesMayEachHaveTheirOwnRules() {
        int count = 20_000;
        DiffBuilder builder = selecting();
        for (int i = 0; i < count; i++) {
            builder.tables("new.t" + i)
                    .route(Route.tables("old", "t" + i + "_*", "new", "t" + i))
                    .rule(TableRule.on("new.t" + i).chunkRows(i));
        }
        Pairs pairs = pair(builder, numbered("new.t%d", count), numbered("old.t%d_0", count));
        assertThat(pairs.tables())
                .hasSize(count)
                .allMatch(pair -> pair.sources()
                        .get(0)
                        .location()
                        .table()
                        .table()
                        .equals("t" + pair.options().chunkRows() + "_0"));
    }

    private static String numbered(String format, int count) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining(" "));
    }
}
