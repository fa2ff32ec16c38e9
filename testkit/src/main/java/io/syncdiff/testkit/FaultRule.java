package io.syncdiff.testkit;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What a {@link FaultProxy} does to certain statements. Assert on {@link #hits}, or a test may pass with no fault. */
public final class FaultRule {
    private final Predicate<String> matches;
    private final long skip;
    private final long times;
    private final Consumer<Exchange> action;
    private final AtomicLong matched = new AtomicLong();

    private FaultRule(Builder builder, Consumer<Exchange> action) {
        matches = builder.matches;
        skip = builder.skip;
        times = builder.times;
        this.action = action;
    }

    /** How often the rule has acted. */
    public long hits() {
        return Math.min(times, Math.max(0, matched.get() - skip));
    }

    /** Waits until the rule has acted. */
    public void awaitHit() {
        Poll.until("a statement matches the proxy's rule", () -> hits() > 0);
    }

    void offer(Exchange exchange) {
        if (!matches.test(exchange.sql())) return;
        long turn = matched.getAndIncrement() - skip;
        if (turn >= 0 && turn < times) action.accept(exchange);
    }

    /** Says which matches count, then what happens to them; naming the action puts the rule in force. */
    public static final class Builder {
        private final Predicate<String> matches;
        private final Consumer<FaultRule> install;
        private long skip;
        private long times = Long.MAX_VALUE;

        Builder(Predicate<String> matches, Consumer<FaultRule> install) {
            this.matches = matches;
            this.install = install;
        }

        /** Lets the first matches pass. Default: none. */
        public Builder skip(long count) {
            skip = count;
            return this;
        }

        /** Acts this often at most. Default: always. */
        public Builder times(long count) {
            times = count;
            return this;
        }

        /** Closes the connection in place of the reply. The server does run the statement. */
        public FaultRule cut() {
            return cutAfter(0);
        }

        /** Closes the connection once the reply is longer than this. */
        public FaultRule cutAfter(long replyBytes) {
            return run(exchange -> exchange.breakReplyAfter(replyBytes, false));
        }

        /** Withholds the reply and leaves the connection open. */
        public FaultRule stall() {
            return stallAfter(0);
        }

        /** Withholds all but this much of the reply and leaves the connection open. */
        public FaultRule stallAfter(long replyBytes) {
            return run(exchange -> exchange.breakReplyAfter(replyBytes, true));
        }

        /** Sends the server another statement in place of the client's. */
        public FaultRule rewrite(UnaryOperator<String> replacement) {
            return run(exchange -> exchange.rewrite(replacement.apply(exchange.sql())));
        }

        /** Runs an action, while the statement waits, before the server gets it. */
        public FaultRule run(Consumer<Exchange> action) {
            FaultRule rule = new FaultRule(this, action);
            install.accept(rule);
            return rule;
        }
    }
}
