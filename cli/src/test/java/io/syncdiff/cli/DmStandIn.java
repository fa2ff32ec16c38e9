package io.syncdiff.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Answers as DM's master does, for one task. */
final class DmStandIn implements AutoCloseable {
    private static final String PATH = "/apis/v1alpha1/subtasks/";

    private final HttpServer server;

    DmStandIn(String task, String... subtasks) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(PATH, exchange -> {
            boolean known = exchange.getRequestURI().getPath().equals(PATH + task);
            exchange.sendResponseHeaders(200, 0);
            try (JsonGenerator json = new JsonFactory().createGenerator(exchange.getResponseBody())) {
                json.writeStartObject();
                json.writeBooleanField("result", known);
                json.writeStringField("msg", known ? "" : "task not found");
                json.writeFieldName("cfgs");
                json.writeArray(subtasks, 0, known ? subtasks.length : 0);
                json.writeEndObject();
            }
        });
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
