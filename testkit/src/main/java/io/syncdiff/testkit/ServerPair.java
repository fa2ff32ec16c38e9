package io.syncdiff.testkit;

/** A source and a target server, which may be one and the same. */
public record ServerPair(Server source, Server target) {
    /** One server on both sides. */
    public static ServerPair of(Server server) {
        return new ServerPair(server, server);
    }

    @Override
    public String toString() {
        return source + " to " + target;
    }
}
