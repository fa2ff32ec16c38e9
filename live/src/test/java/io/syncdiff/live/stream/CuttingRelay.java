package io.syncdiff.live.stream;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** Passes bytes to and from a test server. Once armed, it cuts the next connection whose answers grow past a size. */
final class CuttingRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicBoolean armed = new AtomicBoolean();

    CuttingRelay(int serverPort, long size) throws IOException {
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                start(() -> {
                    try (server) {
                        return client.getInputStream().transferTo(server.getOutputStream());
                    }
                });
                start(() -> {
                    try (client) {
                        long sent =
                                ByteStreams.limit(server.getInputStream(), size).transferTo(client.getOutputStream());
                        return sent == size && armed.getAndSet(false)
                                ? sent
                                : server.getInputStream().transferTo(client.getOutputStream());
                    }
                });
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    void arm() {
        armed.set(true);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each task ends by the failure of a closed socket.
    private void start(Callable<Long> task) {
        threads.submit(task);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
