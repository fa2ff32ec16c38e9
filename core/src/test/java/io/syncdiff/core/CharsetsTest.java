package io.syncdiff.core;

import io.syncdiff.testkit.EachPair;
import io.syncdiff.testkit.EachServer;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import io.syncdiff.testkit.ServerPair;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;

/** Every character set that the servers have, as key and as value. */
class CharsetsTest {
    private static final List<String> WORDS = List.of(
            "plain", "it''s", "a\\\\b", "é", "ß", "ő", "ā", "ğ", "ж", "ω", "א", "ع", "ก", "ա", "ა", "表", "한", "😀");

    @TempDir
    Path output;

    @EachPair
    void textIsRepairedInEachCharset(ServerPair pair) {
        repair(pair, UnaryOperator.identity());
    }

    @EachServer
    void eachCharsetIsRepairedIntoUtf8mb4(Server server) {
        repair(ServerPair.of(server), charset -> "utf8mb4");
    }

    private void repair(ServerPair pair, UnaryOperator<String> targetCharset) {
        List<String> charsets = charsets(pair.source());
        charsets.retainAll(charsets(pair.target()));
        try (Sides sides = Sides.on(pair)) {
            fill(sides.source(), charsets, UnaryOperator.identity(), "DELETE FROM %s WHERE n = 1");
            fill(sides.target(), charsets, targetCharset, "DELETE FROM %1$s WHERE n %% 2 = 0; UPDATE %1$s SET v = '?'");
            Agreement.checkRepair(
                    sides,
                    sides.builder().rule(TableRule.on("*.*").chunkRows(5)).outputFolder(output));
        }
    }

    private static List<String> charsets(Server server) {
        return new ArrayList<>(server.queryColumn("SELECT REPLACE(CHARACTER_SET_NAME, 'mb3', '')"
                + " FROM information_schema.CHARACTER_SETS WHERE CHARACTER_SET_NAME <> 'binary'"));
    }

    /** What a charset lacks becomes a question mark on both sides. */
    private static void fill(Schema schema, List<String> charsets, UnaryOperator<String> storedAs, String change) {
        List<String> script =
                new ArrayList<>(List.of("SET sql_mode = ''; CREATE TEMPORARY TABLE word (n INT, w TEXT)"));
        for (String word : WORDS) script.add("INSERT INTO word VALUES (%d, '%s')".formatted(script.size(), word));
        for (String charset : charsets) {
            String table = "t_" + charset;
            script.add("CREATE TABLE %s (k VARCHAR(20) PRIMARY KEY, v TEXT, n INT) CHARACTER SET %s"
                    .formatted(table, storedAs.apply(charset)));
            script.add("INSERT INTO %1$s SELECT CONVERT(CONCAT(w, n) USING %2$s), CONVERT(w USING %2$s), n FROM word"
                    .formatted(table, charset));
            script.add(change.formatted(table));
        }
        schema.execute(String.join(";\n", script));
    }
}
