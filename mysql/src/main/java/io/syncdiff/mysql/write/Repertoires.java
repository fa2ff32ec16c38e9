package io.syncdiff.mysql.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.Literals;
import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Which characters a server's character sets have. Java's tables differ from the server's, so it is asked. */
public final class Repertoires {
    private static final Set<String> ALL_PLANES = Set.of("utf8mb4", "utf16", "utf16le", "utf32", "gb18030");
    private static final int PAGE = 4096;

    private final Instance server;
    private final Map<Page, BitSet> pages = new ConcurrentHashMap<>();

    /** Asks nothing yet. Thread-safe. */
    public Repertoires(Instance server) {
        this.server = server;
    }

    boolean holds(String charset, String text) {
        if (ALL_PLANES.contains(charset)) {
            return true;
        }
        boolean asciiSafe = !charset.equals("swe7");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c >= 0x80 || !asciiSafe)
                    && !pages.computeIfAbsent(new Page(charset, c / PAGE), this::ask)
                            .get(c % PAGE)) {
                return false;
            }
        }
        return true;
    }

    private BitSet ask(Page page) {
        int first = page.number() * PAGE;
        int[] characters = IntStream.range(first, first + PAGE)
                .map(c -> Character.isSurrogate((char) c) ? '?' : c)
                .toArray();
        String literal = Literals.text(new String(characters, 0, PAGE).getBytes(UTF_8), "utf8mb4");
        String back = server.query(
                        "SELECT CONVERT(CONVERT(" + literal + " USING " + page.charset() + ") USING utf8mb4)")
                .get(0)
                .get(0);
        BitSet held = new BitSet(PAGE);
        for (int i = 0; i < Math.min(PAGE, back.length()); i++) {
            held.set(i, back.charAt(i) == first + i);
        }
        return held;
    }

    private record Page(String charset, int number) {}
}
