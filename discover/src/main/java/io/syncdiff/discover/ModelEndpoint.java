package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;

/** A language model behind an OpenAI-compatible {@code chat/completions} address. There is no default address. */
public final class ModelEndpoint {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int ANSWER_MILLIS = 180_000;
    private static final int MOST_ANSWER_BYTES = 4 << 20;
    private static final String PATH = "/chat/completions";

    private final URI address;
    private final String model;
    private final String key;

    private ModelEndpoint(URI address, String model, String key) {
        this.address = address;
        this.model = model;
        this.key = key;
    }

    /**
     * An endpoint. Nothing is sent yet.
     *
     * @param url the API's base, such as {@code https://host/v1}
     * @param key empty if none is needed. It goes over plain HTTP only to this machine.
     */
    public static ModelEndpoint of(String url, String model, String key) {
        String base = url.strip().replaceFirst("/+$", "");
        String secret = key.strip();
        require(
                base.matches("(?i)https?://([a-z0-9.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?(/[\\w./~-]*)?"),
                "The model's address must be a URL such as https://host/v1, with no credentials or parameters.");
        require(!model.isBlank(), "Name the model to ask.");
        require(secret.matches("[!-~]*"), "The model's key holds a space or a character outside ASCII. Copy it again.");
        require(
                secret.isEmpty() || base.matches("(?i)https:.*|http://(localhost|127(\\.\\d+){3}|\\[::1])([:/].*)?"),
                "The model's key would cross the network unencrypted. Use an https address.");
        return new ModelEndpoint(URI.create(base.endsWith(PATH) ? base : base + PATH), model, secret);
    }

    /**
     * The model's next message. No exception quotes the answer, in which a server may repeat the key.
     *
     * @param messages the instructions, and then the user's and the model's turns
     */
    String reply(List<String> messages) throws IOException {
        ObjectMapper json = new ObjectMapper();
        ObjectNode request = json.createObjectNode().put("model", model);
        ArrayNode turns = request.putArray("messages");
        for (int i = 0; i < messages.size(); i++) {
            turns.addObject()
                    .put("role", i == 0 ? "system" : i % 2 == 1 ? "user" : "assistant")
                    .put("content", messages.get(i));
        }
        byte[] body = json.writeValueAsBytes(request);
        HttpURLConnection http = (HttpURLConnection) address.toURL().openConnection();
        try {
            http.setConnectTimeout(CONNECT_MILLIS);
            http.setReadTimeout(ANSWER_MILLIS);
            http.setInstanceFollowRedirects(false);
            http.setRequestProperty("Content-Type", "application/json");
            if (!key.isEmpty()) {
                http.setRequestProperty("Authorization", "Bearer " + key);
            }
            http.setDoOutput(true);
            try (OutputStream out = http.getOutputStream()) {
                out.write(body);
            }
            if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP status " + http.getResponseCode());
            }
            JsonNode content = json.readTree(http.getInputStream().readNBytes(MOST_ANSWER_BYTES))
                    .at("/choices/0/message/content");
            if (!content.isTextual()) {
                throw new IOException("the answer is not a chat completion");
            }
            return content.asText();
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new IOException("the answer is not JSON of at most 4 MB");
        } finally {
            http.disconnect();
        }
    }

    /** Holds no key. */
    @Override
    public String toString() {
        return model + " at " + address;
    }
}
