package io.syncdiff.cli;

import java.io.PrintWriter;

/** A terminal's last line, which is redrawn in place. */
final class StatusLine {
    private final PrintWriter out;
    private boolean drawn;

    StatusLine(PrintWriter out) {
        this.out = out;
    }

    void draw(String text) {
        // Wrapping is off while the line is drawn, so that a narrow window cuts it instead of scrolling.
        out.print("\r\u001B[?7l" + text + "\u001B[K\u001B[?7h");
        out.flush();
        drawn = true;
    }

    void erase() {
        if (drawn) {
            out.print("\r\u001B[K");
            out.flush();
            drawn = false;
        }
    }
}
