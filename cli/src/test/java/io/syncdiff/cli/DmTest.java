package io.syncdiff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.syncdiff.testkit.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class DmTest extends TwoSchemas {
    private static final String LEGACY_KEY = "a529b7665997f043a30ac8fadcb51d6aa032c226ab5b7750530b12b8c1a16a48";

    private static String encrypted(Endpoint login, String key) throws GeneralSecurityException {
        byte[] iv = "0123456789abcdef".getBytes(UTF_8);
        Cipher cipher = Cipher.getInstance("AES/CFB/NoPadding");
        cipher.init(
                Cipher.ENCRYPT_MODE, new SecretKeySpec(HexFormat.of().parseHex(key), "AES"), new IvParameterSpec(iv));
        byte[] stored = Bytes.concat(
                iv, new byte[] {'@'}, cipher.doFinal(login.password().getBytes(UTF_8)));
        return login.toml().replace(login.password(), Base64.getEncoder().encodeToString(stored));
    }

    private String subtask(String id, String table, String from) {
        return """
                name = "my task"
                source-id = "%s"
                case-sensitive = false
                ansi-quotes = false
                [from]
                %s[to]
                %s[[route-rules]]
                schema-pattern = "%s"
                table-pattern = "%s"
                target-schema = "%4$s"
                target-table = "t"
                [block-allow-list]
                do-dbs = ["other"]
                """.formatted(id, from, target.endpoint().toml(), source.name(), table);
    }

    private Outcome compare(DmStandIn dm, String more, String... flags) {
        String toml = "dm-addr = '" + dm.address() + "/'\ndm-task = 'my task'\ntask.target-check-tables = ['$db.t']\n";
        String[] args = Arrays.copyOf(flags, flags.length + 1);
        args[flags.length] = "--config=" + file(toml + more);
        return Outcome.of(args);
    }

    @Test
    void taskSuppliesShardsRoutesAndEncryptedPasswords() throws Exception {
        source.execute("CREATE TABLE s_1 LIKE t; CREATE TABLE s_2 LIKE t; INSERT INTO s_1 SELECT * FROM t WHERE id < 3;"
                + "INSERT INTO s_2 SELECT * FROM t WHERE id = 3");
        try (DmStandIn dm = new DmStandIn(
                "my task",
                subtask("mysql-02", "S_2", encrypted(source.endpoint(), LEGACY_KEY)),
                subtask("mysql-01", "~^s_1$", source.endpoint().toml()))) {
            compare(dm, "").exits(0);
            source.execute("UPDATE s_2 SET v = 'x'");
            compare(dm, "").exits(1).prints("fix-on-target");
        }
    }

    @Test
    void operatorsOwnKeyIsAskedForAndUsed() throws Exception {
        String key = "17".repeat(32);
        try (DmStandIn dm = new DmStandIn("my task", subtask("one", "t", encrypted(source.endpoint(), key)))) {
            compare(dm, "").exits(2).complains("dm-secret-key-file");
            Path file = Files.writeString(folder.resolve("key"), key + "\n");
            compare(dm, "dm-secret-key-file = '" + file + "'").exits(0);
        }
    }

    @Test
    void failedLookupIsAConfigurationError() throws IOException {
        try (DmStandIn dm = new DmStandIn("my task", "not = toml")) {
            compare(dm, "", "--dm-task=other").exits(2).complains("task not found");
            compare(dm, "", "--dm-addr=" + dm.address() + "/wrong").exits(2).complains("HTTP status 404");
            compare(dm, "", "--dm-addr=" + dm.address().replace("http://", ""))
                    .exits(2)
                    .complains("must be a URL");
            compare(dm, "").exits(2).complains("DM task my task:1:");
        }
    }

    @Test
    void templateRunsOnceItNamesATask() throws IOException {
        Path file = Files.writeString(
                folder.resolve("dm.toml"), Outcome.of("-T", "dm").out().replace("\"shop.", "\"" + source.name() + "."));
        try (DmStandIn dm = new DmStandIn(
                "shop-migration", subtask("one", "t", source.endpoint().toml()))) {
            Outcome.of(withOutput("-C", file.toString(), "--dm-addr", dm.address()))
                    .exits(0);
        }
    }
}
