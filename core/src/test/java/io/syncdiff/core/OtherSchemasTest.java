package io.syncdiff.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.syncdiff.core.engine.Comparison;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.Connections;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A server may hold any number of tables that a comparison is not about. */
class OtherSchemasTest {
    @EachServer
    void listingHasTheRoutedSchemasInAnyCaseAndScriptAndNoOthers(Server server) {
        try (Sides sides = Sides.on(ServerPair.of(server));
                Schema upper = server.newSchema("S" + sides.source().name());
                Schema accented = server.newSchema("É" + sides.source().name());
                Schema odd = server.newSchema("a\\%" + sides.source().name())) {
            List<Schema> routed = List.of(upper, accented, odd);
            sides.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            routed.forEach(schema -> schema.execute("CREATE TABLE t (id INT PRIMARY KEY)"));
            for (Schema schema : routed) {
                String name = Identifier.fold(schema.name());
                for (String pattern : List.of(name, name.substring(0, name.length() - 1) + "?", name + "*")) {
                    Route route = Route.tables(pattern, "t", sides.target().name(), "t");
                    assertThat(listed(Diff.builder()
                                    .source(Database.of(server.jdbcUrl()).route(route))
                                    .target(server.jdbcUrl())
                                    .tables(sides.target().name() + ".t")))
                            .as(pattern)
                            .contains(schema.name(), sides.target().name());
                }
            }
            assertThat(listed(sides.builder()))
                    .contains(sides.source().name())
                    .doesNotContain(upper.name(), odd.name());
        }
    }

    private static List<String> listed(DiffBuilder builder) {
        try (OpenSettings open = builder.settings().open();
                Connections connections = Comparison.connections(open.setup())) {
            return Catalog.list(
                            connections.open(open.setup().target()),
                            open.setup().pairing().schemas())
                    .stream()
                    .map(TableName::schema)
                    .toList();
        }
    }

    @Test
    void misspeltSchemaStillGetsItsHint() {
        try (Sides sides = Sides.create();
                Schema meant = sides.target()
                        .server()
                        .newSchema("warehouse_" + sides.target().name())) {
            meant.execute("CREATE TABLE t (id INT PRIMARY KEY)");

            assertThatThrownBy(() ->
                            Sides.run(sides.builder().tables(meant.name().replace("ware", "were") + ".*")))
                    .hasMessageContaining(meant.name() + ".*");
        }
    }
}
