package io.syncdiff.testkit;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

/** One client's connection through a {@link FaultProxy}. */
final class ProxyLink {
    private final FaultProxy proxy;
    private final Socket client;
    private final Socket server;
    private final DelayLine toServer = new DelayLine();
    private final DelayLine toClient = new DelayLine();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile long connectionId;
    private volatile Exchange current = new Exchange(0, "");

    @FunctionalInterface
    interface Pump {
        void run() throws IOException, InterruptedException;
    }

    ProxyLink(FaultProxy proxy, Socket client, Socket server) throws IOException {
        this.proxy = proxy;
        this.client = client;
        this.server = server;
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
    }

    static void spawn(Pump pump, Runnable afterwards) {
        Thread thread = new Thread(
                () -> {
                    try {
                        pump.run();
                    } catch (IOException | InterruptedException ended) {
                        // A closed socket is how every pump ends.
                    } finally {
                        afterwards.run();
                    }
                },
                "fault-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    void start() {
        spawn(() -> toServer.deliverTo(server.getOutputStream()), this::close);
        spawn(() -> toClient.deliverTo(client.getOutputStream()), this::close);
        spawn(() -> feed(toServer, this::readRequests), () -> {});
        spawn(() -> feed(toClient, this::readReplies), () -> {});
    }

    private void feed(DelayLine line, Pump reader) throws IOException, InterruptedException {
        try {
            reader.run();
        } finally {
            line.finish();
        }
    }

    private void readRequests() throws IOException, InterruptedException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
        try {
            while (true) {
                Packet packet = Packet.read(in);
                proxy.toServer.addAndGet(packet.bytes().length);
                if (packet.isQuit()) proxy.forget(this);
                if (packet.isStatement()) packet = intercept(packet);
                toServer.send(packet.bytes(), proxy.oneWayDelay());
            }
        } finally {
            proxy.forget(this);
        }
    }

    private Packet intercept(Packet statement) {
        String sql = statement.sql();
        Exchange exchange = new Exchange(connectionId, sql);
        proxy.intercept(exchange);
        current = exchange;
        return exchange.sql().equals(sql) ? statement : statement.withSql(exchange.sql());
    }

    private void readReplies() throws IOException, InterruptedException {
        DataInputStream in = new DataInputStream(server.getInputStream());
        Packet greeting = Packet.read(in);
        connectionId = greeting.simplifyGreeting();
        reply(greeting.bytes());
        byte[] buffer = new byte[64 * 1024];
        for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
            Exchange exchange = current;
            int admitted = exchange.admit(length);
            reply(Arrays.copyOf(buffer, admitted));
            if (admitted < length) {
                if (exchange.stalls()) closed.await();
                return;
            }
        }
    }

    private void reply(byte[] bytes) throws InterruptedException {
        proxy.toClient.addAndGet(bytes.length);
        toClient.send(bytes, proxy.oneWayDelay());
    }

    void close() {
        proxy.forget(this);
        closed.countDown();
        Unchecked.run(client::close);
        Unchecked.run(server::close);
        toServer.discard();
        toClient.discard();
    }
}
