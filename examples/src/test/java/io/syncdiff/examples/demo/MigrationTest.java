package io.syncdiff.examples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.core.Diff;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Verdict;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Installation;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerPair;
import io.syncdiff.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Migrates by dump and load, with the servers' own programs. */
class MigrationTest {
    @TempDir
    Path folder;

    /** From 5.7 to 8.4 and to MariaDB where they are chosen, else between two default servers. */
    static Stream<ServerPair> migrations() {
        List<ServerPair> upgrades = chosen(Flavor.MYSQL57)
                .flatMap(old -> Stream.concat(chosen(Flavor.MYSQL8), chosen(Flavor.MARIA))
                        .map(modern -> new ServerPair(Servers.shared(old), Servers.shared(modern))))
                .toList();
        return upgrades.isEmpty()
                ? Stream.of(new ServerPair(Servers.defaultServer(), Servers.secondServer()))
                : upgrades.stream();
    }

    @ParameterizedTest
    @MethodSource("migrations")
    void aFaithfulCopyIsEqualAndEachAccidentIsNamed(ServerPair pair) throws IOException {
        try (Schema source = pair.source().newSchema("shop");
                Schema target = pair.target().newSchema("shop");
                Diff diff = diff(source, target)) {
            Shop.load(source);
            migrate(source, target);

            DiffResult faithful = diff.run();
            assertThat(faithful.reasons()).isEmpty();
            assertThat(faithful.verdict()).isEqualTo(Verdict.EQUAL);
            assertThat(faithful.counts().targetRows()).isEqualTo(48_050);

            Shop.damageRows(target);
            Shop.damageStructure(target);

            DiffResult damaged = diff.run();
            assertThat(causes(damaged))
                    .containsExactlyInAnyOrder(
                            "orders.placed_at 2500 Constant time shift: the target is 8 h later",
                            "customers.name 146 Text decoded in the wrong charset: UTF-8 read as latin1",
                            "customers.email 48 Letter case changed",
                            "customers.phone 86 NULL turned into a default: the empty string",
                            "reviews.body 120 Characters replaced by ?",
                            "products.description 50 Truncation: cut at 50 characters",
                            "products.title 12 Trailing spaces: removed",
                            "products.weight_kg 86 Lost precision: fewer decimal places",
                            "order_items. 600 Contiguous run of missing keys",
                            "payments. 350 Missing tail");
            assertThat(damaged.tables().stream()
                            .filter(table -> table.diagnosis().unexplained() > 0)
                            .map(table -> table.name() + " " + table.diagnosis().unexplained()))
                    .containsExactly("shop.page_views 1", "shop.payments 1");
            assertThat(damaged.findings()
                            .filter(Finding::isDifference)
                            .map(finding -> finding.kind().label() + " " + finding.object()))
                    .containsExactlyInAnyOrder(
                            "missing-trigger shop.coupon_in_capitals",
                            "missing-view shop.order_totals",
                            "missing-routine shop.with_vat",
                            "missing-key shop.customers",
                            "missing-foreign-key shop.payments",
                            "lost-default shop.orders");
        }
    }

    @ParameterizedTest
    @MethodSource("migrations")
    void theDigitsThatAPlainDumpDropsFromFloatsAreNamed(ServerPair pair) throws IOException {
        try (Schema source = pair.source().newSchema("lab");
                Schema target = pair.target().newSchema("lab");
                Diff diff = diff(source, target)) {
            source.execute(
                    "CREATE TABLE readings (id INT PRIMARY KEY, level FLOAT)",
                    "INSERT INTO readings VALUES (1, 16777216), (2, 0.5), (3, 51.507351), (4, -0.12775829)");
            migrate(source, target);

            assertThat(causes(diff.run()))
                    .containsExactly("readings.level 3 Lost precision: rounded to six digits, as a dump prints FLOAT");
        }
    }

    private void migrate(Schema source, Schema target) throws IOException {
        Path dump = folder.resolve("dump.sql");
        source.server()
                .dump(dump, "--default-character-set=utf8mb4", "--routines", "--events", "--hex-blob", source.name());
        if (target.server().flavor() == Flavor.MYSQL8) {
            // As in every real upgrade: 8.0 dropped this mode, and refuses routines that were stored with it.
            Files.writeString(dump, Files.readString(dump).replace("NO_AUTO_CREATE_USER,", ""));
        }
        target.runClient(dump).requireSuccess();
    }

    private static Diff diff(Schema source, Schema target) {
        return Diff.builder().source(source.jdbcUrl()).target(target.jdbcUrl()).build();
    }

    private static Stream<String> causes(DiffResult result) {
        return result.tables().stream()
                .flatMap(table -> table.diagnosis().causes().stream()
                        .map(cause -> table.name().table() + "." + cause.column() + " " + cause.rows() + " "
                                + cause.description()));
    }

    private static Stream<Installation> chosen(Flavor flavor) {
        return Servers.installations().stream().filter(installation -> installation.flavor() == flavor);
    }
}
