package io.syncdiff.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** DM keeps a password as it is, or as Base64 of a 16-byte IV, an {@code @}, and the AES-256-CFB cipher text. */
final class DmPassword {
    /** Public: every DM before 8.0 has it built in. */
    private static final String LEGACY_KEY = "a529b7665997f043a30ac8fadcb51d6aa032c226ab5b7750530b12b8c1a16a48";

    private static final int IV_BYTES = 16;

    private DmPassword() {}

    static String read(String stored, String secretKey) {
        boolean base64 = stored.length() % 4 == 0 && stored.matches("[A-Za-z0-9+/]+={0,2}");
        byte[] bytes = base64 ? Base64.getDecoder().decode(stored) : new byte[0];
        if (bytes.length <= IV_BYTES || bytes[IV_BYTES] != '@') {
            return stored;
        }
        return decrypt(bytes, secretKey.isEmpty() ? LEGACY_KEY : secretKey)
                .orElseThrow(() -> new ConfigException(
                        "DM has encrypted this with another key. Set dm-secret-key-file to DM's secret-key-path."));
    }

    /** CFB has no check of its own, so a wrong key shows only as bytes that are not text. */
    private static Optional<String> decrypt(byte[] bytes, String key) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CFB/NoPadding");
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    new SecretKeySpec(HexFormat.of().parseHex(key), "AES"),
                    new IvParameterSpec(bytes, 0, IV_BYTES));
            return Optional.of(new String(cipher.doFinal(bytes, IV_BYTES + 1, bytes.length - IV_BYTES - 1), UTF_8))
                    .filter(text -> text.chars().noneMatch(c -> c == 0xFFFD || Character.isISOControl(c)));
        } catch (GeneralSecurityException e) {
            throw new ConfigException("This JVM cannot decrypt AES-256: " + e.getMessage(), e);
        }
    }
}
