package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.core.engine.TablePair;
import io.syncdiff.model.Finding;
import io.syncdiff.model.TableName;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Servers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class DiffBuilderTest {
    private static final String URL = "mysql://u:secret@127.0.0.1/shop";

    private static DiffBuilder builder() {
        return Diff.builder().source(URL).target(URL);
    }

    @Test
    void settingsSurviveSerialisationAndShowNoPassword() throws Exception {
        DiffSettings settings = builder()
                .source(Database.of(URL)
                        .session("a", 1)
                        .route(Route.schemas("s?", "shop").originTable("(.*)", "c")))
                .tables("shop./^t/")
                .rule(TableRule.on("shop.t[0-9]").range("id > 1").renameColumn("a", "b"))
                .accept(Finding.Kind.EXTRA_COLUMN, "shop.t?", "c")
                .outputFolder(Path.of("out"))
                .settings();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(settings);
        }
        DiffSettings copy =
                (DiffSettings) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(copy.toString()).isEqualTo(settings.toString()).doesNotContain("secret");
        assertThat(copy.options()).isEqualTo(settings.options());
        assertThat(copy.target().login()).isEqualTo(settings.target().login());
        assertThat(copy.sources()).map(Database::name).containsExactly("source1", "source2");
        assertThat(copy.selection().tables().get(0).matches(new TableName("shop", "t1")))
                .isTrue();
    }

    @Test
    void findingIsAcceptedByKindObjectAndSubject() {
        Predicate<Finding> accepted = builder()
                .accept(Finding.Kind.EXTRA_TABLE)
                .accept(Finding.Kind.EXTRA_COLUMN, "shop.orders", "Note")
                .settings()
                .options()
                .accepted();
        assertThat(accepted)
                .accepts(
                        finding(Finding.Kind.EXTRA_TABLE, "any", ""),
                        finding(Finding.Kind.EXTRA_COLUMN, "orders", "note"))
                .rejects(
                        finding(Finding.Kind.MISSING_COLUMN, "orders", "note"),
                        finding(Finding.Kind.EXTRA_COLUMN, "items", "note"),
                        finding(Finding.Kind.EXTRA_COLUMN, "orders", "total"));
    }

    private static Finding finding(Finding.Kind kind, String table, String subject) {
        return Finding.of(kind, new TableName("shop", table), subject, "", null);
    }

    @Test
    void settingsThatDoNotFitTogetherAreRefused() {
        assertThatThrownBy(() -> Diff.builder().source(URL).build()).hasMessageContaining("a source and a target");
        assertThatThrownBy(() -> Diff.builder()
                        .source("mysql://127.0.0.1")
                        .target("mysql://127.0.0.1")
                        .build())
                .hasMessageContaining("No tables are chosen");
        assertThatThrownBy(
                        () -> builder().source(Database.of(URL).name("target")).build())
                .hasMessageContaining("Two databases are named target");
        assertThatThrownBy(() ->
                        builder().target(Database.of(URL).snapshot("auto")).build())
                .hasMessageContaining("both it and the target");
        assertThatThrownBy(() -> builder()
                        .target(Database.of(URL).tls(Tls.ofPem("no PEM", "", "")))
                        .build())
                .hasMessageContaining("Cannot read the CA");
        assertThatThrownBy(() -> Tls.ofPem("a CA", "", "").mode(Tls.Mode.REQUIRED))
                .hasMessageContaining("would not verify");
        assertThatThrownBy(() -> Database.of(URL).name("../up")).hasMessageContaining("slashes");
    }

    @Test
    void dataSourcesPairTheirDefaultSchemas() {
        try (Schema source = Servers.defaultServer().newSchema();
                Schema target = Servers.defaultServer().newSchema();
                OpenSettings open = Diff.builder()
                        .source(source.endpoint().dataSource())
                        .target(target.endpoint().dataSource())
                        .settings()
                        .open()) {
            List<TableName> tables = List.of(new TableName(source.name(), "t"), new TableName(target.name(), "t"));
            List<TablePair> pairs = open.setup()
                    .pairing()
                    .pair(Map.of("source", tables), tables)
                    .tables();
            assertThat(pairs).map(TablePair::target).containsExactly(tables.get(1));
            assertThat(pairs.get(0).sources())
                    .map(shard -> shard.location().table())
                    .containsExactly(tables.get(0));
        }
    }
}
