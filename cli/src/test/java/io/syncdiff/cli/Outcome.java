package io.syncdiff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What one run of the command, in this JVM, printed and returned. */
record Outcome(int status, String out, String err) {

    /** Runs the command as under a pipe, with an empty environment. */
    static Outcome of(String... args) {
        return of(Map.of(), args);
    }

    static Outcome of(Map<String, String> environment, String... args) {
        return of(false, environment, prompt -> "", args);
    }

    static Outcome of(
            boolean interactive, Map<String, String> environment, UnaryOperator<String> typist, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new Terminal(new PrintWriter(out), new PrintWriter(err), interactive, environment, typist), args);
        return new Outcome(status, out.toString(), err.toString());
    }

    Outcome exits(int expected) {
        assertThat(status).as("the exit status after%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    Outcome prints(String... parts) {
        assertThat(out).contains(parts);
        return this;
    }

    /** Asserts that standard error is one line with all the parts. */
    Outcome complains(String... parts) {
        assertThat(err).hasLineCount(1).startsWith("syncdiff: ").contains(parts);
        return this;
    }
}
