package io.syncdiff.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.syncdiff.core.Diff;
import io.syncdiff.core.TableRule;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Mode;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Servers;
import org.junit.jupiter.api.Test;

/** An example of syncdiff as an assertion: the test of a job that copies users into a new schema. */
class BackfillTest {

    @Test
    void theBackfillCopiesEveryUser() {
        try (Schema before = Servers.defaultServer().newSchema();
                Schema after = Servers.defaultServer().newSchema();
                Diff diff = Diff.builder()
                        .source(before.endpoint().dataSource())
                        .target(after.endpoint().dataSource())
                        .mode(Mode.DATA_ONLY)
                        .rule(TableRule.on("*.users")
                                .renameColumn("mail", "email")
                                .ignoreColumns("copied_at"))
                        .build()) {
            before.execute(
                    "CREATE TABLE users (id INT PRIMARY KEY, mail VARCHAR(80))",
                    "INSERT INTO users VALUES (1, 'ada@example.org'), (2, NULL)");
            after.execute("CREATE TABLE users (id BIGINT PRIMARY KEY, email VARCHAR(200), copied_at DATETIME)");
            Counts atFirst = diff.run().counts();
            assertEquals(2, atFirst.missing());

            after.execute("INSERT INTO users SELECT id, mail, NOW() FROM " + before.name() + ".users");

            diff.run().requireEqual(); // A failure names the tables and counts what differs.
        }
    }
}
