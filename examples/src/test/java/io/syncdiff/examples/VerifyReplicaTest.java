package io.syncdiff.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.syncdiff.testkit.Replication;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.ServerOptions;
import io.syncdiff.testkit.Servers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyReplicaTest {
    @Test
    void theSecondRunFindsADirectWriteWithoutAScan(@TempDir Path folder) {
        try (Replication pair = Replication.start(Servers.installations().get(0), ServerOptions.forTests(), true)) {
            Schema source = pair.newSchema("CREATE TABLE orders (id INT PRIMARY KEY)");
            Schema replica = pair.copyOf(source);
            String[] arguments = {source.endpoint().url(), replica.endpoint().url(), folder.toString()};
            assertThat(Example.run(VerifyReplica.class, arguments).requireSuccess())
                    .contains("equal after scanning 1 tables", "holds up to {source=");

            replica.execute("INSERT INTO orders VALUES (1)");

            assertThat(Example.run(VerifyReplica.class, arguments).requireSuccess())
                    .contains("different after scanning 0 tables", "1 extra");
        }
    }
}
