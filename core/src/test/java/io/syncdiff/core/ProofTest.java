package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Endpoint;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** "Equal" is said only of what was read, and reading takes nothing but {@code SELECT}. */
class ProofTest {
    @AutoClose
    private final Shop shop = Shop.open();

    private final Sides sides = shop.sides();

    @TempDir
    Path output;

    @EachServer
    void selectIsTheOnlyPrivilegeNeeded(Server server) {
        try (Shop own = Shop.on(ServerPair.of(server)).drifted()) {
            Sides schemas = own.sides();
            Endpoint reader = server.newAccount(
                    "SELECT ON " + schemas.source().name() + ".*",
                    "SELECT ON " + schemas.target().name() + ".*");
            Agreement.check(Sides.run(schemas.builder(reader, reader)), Oracle.read(schemas));
        }
    }

    @EachServer
    void columnThatTheAccountCannotSeeLeavesNoVerdict(Server server) {
        try (Shop own = Shop.on(ServerPair.of(server))) {
            Sides schemas = own.sides();
            schemas.target().execute("UPDATE orders SET qty = 2");
            Endpoint reader = server.newAccount(
                    "SELECT (id, item) ON " + schemas.source().name() + ".orders",
                    "SELECT (id, item) ON " + schemas.target().name() + ".orders");
            refuses(schemas.builder(reader, reader), "SELECT");
        }
    }

    @Test
    void tablePairedWithItselfLeavesNoVerdict() {
        Sides mirror = new Sides(sides.source(), sides.source());
        refuses(mirror.builder(shop.source().endpoint(), shop.target().endpoint()), "same table");
    }

    @Test
    void misspeltIgnoredColumnIsRefused() {
        refuses(sides.builder().rule(TableRule.on("*.orders").ignoreColumns("qtty")), "qtty");
    }

    @Test
    void filterRuleThatSelectsNothingIsRefused() {
        String schema = sides.target().name();
        refuses(sides.builder().tables(schema + ".stock", schema + ".odrers"), "odrers");
    }

    private static void refuses(DiffBuilder builder, String reason) {
        try (Diff diff = builder.build()) {
            assertThatExceptionOfType(DiffException.class)
                    .isThrownBy(diff::equal)
                    .withMessageContaining(reason);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"STRUCTURE_ONLY", "COUNTS_ONLY"})
    void modeThatReadsNoValuesNeverSaysEqual(Mode mode) {
        sides.target().execute("UPDATE orders SET qty = 2");
        DiffResult result = Sides.run(sides.builder().mode(mode));
        assertThat(result.structureVerdict()).isEqualTo(Verdict.EQUAL);
        assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void noFixFileIsWrittenWhenNoneIsWanted() throws IOException {
        DiffResult result =
                Sides.run(shop.drifted().builder(0).outputFolder(output).fixFiles(false));
        Agreement.check(result, Oracle.read(sides));
        try (Stream<Path> files = Files.walk(output)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".sql"));
        }
    }

    @Test
    void keyInTwoShardsIsAConflictWithNoRepair() {
        sides.source().execute("CREATE TABLE stock_more LIKE stock; INSERT INTO stock_more VALUES (3, 3)");
        String target = sides.target().name();
        DiffResult result = Sides.run(sides.builder()
                .route(Route.tables(sides.source().name(), "stock*", target, "stock"))
                .tables(target + ".stock")
                .outputFolder(output));
        assertThat(result.verdict()).isEqualTo(Verdict.DIFFERENT);
        assertThat(result.counts().conflicts()).isOne();
        assertThat(Sides.fixFiles(result)).isEmpty();
    }

    @Test
    void floatToleranceAppliesToItsColumnAlone() {
        sides.execute(
                "CREATE TABLE gauge (id INT PRIMARY KEY, rough DOUBLE, fine DOUBLE); INSERT INTO gauge VALUES (1, 1, 1), (2, 1, 1), (3, 1, 1)");
        DiffBuilder tolerant = sides.builder().rule(TableRule.on("*.gauge").tolerance("rough", 0.01));
        sides.target().execute("UPDATE gauge SET rough = 1.005 WHERE id = 1");
        Sides.run(tolerant).requireEqual();
        sides.target()
                .execute("UPDATE gauge SET rough = 1.02 WHERE id = 2; UPDATE gauge SET fine = 1.005 WHERE id = 3");
        assertThat(Sides.run(tolerant).counts().changed()).isEqualTo(2);
    }
}
