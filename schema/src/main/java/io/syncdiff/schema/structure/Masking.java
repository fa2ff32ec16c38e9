package io.syncdiff.schema.structure;

import io.syncdiff.model.ColumnType;
import java.util.Set;
import java.util.regex.Pattern;

/** Catalogs are kept in three-byte UTF-8, and show a longer character, such as an emoji, as one {@code ?} or four. */
final class Masking {
    private static final Set<String> WIDE_CHARSETS = Set.of("utf8mb4", "utf16", "utf16le", "utf32", "gb18030");
    private static final Pattern WIDE_CHARACTER = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");
    private static final String FOUR_BYTES = "????";

    private Masking() {}

    /** How two texts stand when either may be masked. */
    enum Likeness {
        SAME,
        UNSEEN,
        DIFFERENT
    }

    /** Whether a default or label of that type may really be something else. */
    static boolean mayHide(ColumnType type, String shown) {
        return shown.contains("?") && WIDE_CHARSETS.contains(String.valueOf(type.charset()));
    }

    /** For the meanings of two expressions, in which MariaDB masks each byte of such a character. */
    static Likeness ofExpressions(String a, String b) {
        if (a.equals(b) && !a.contains(FOUR_BYTES)) {
            return Likeness.SAME;
        }
        boolean shown = a.contains(FOUR_BYTES) || b.contains(FOUR_BYTES);
        return shown && masked(a, FOUR_BYTES).equals(masked(b, FOUR_BYTES)) ? Likeness.UNSEEN : Likeness.DIFFERENT;
    }

    static String masked(String text, String mask) {
        return WIDE_CHARACTER.matcher(text).replaceAll(mask);
    }

    static String message(String what) {
        return "the catalog shows a ? in " + what + ", which may stand for an emoji or the like; check it by hand";
    }
}
