package io.syncdiff.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;

/** Asks DM's master for the configuration of a task, over HTTP. */
final class DmMaster {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final long MAX_ANSWER_BYTES = 64 << 20;

    private DmMaster() {}

    static URI url(String address, String task) {
        String base = address.strip().replaceFirst("/+$", "");
        String form = "DM's address must be a URL such as http://dm-master:8261.";
        ConfigException.require(base.matches("(?i)https?://[^/?#@]+(/[^?#]*)?"), form);
        try {
            return URI.create(base + "/apis/v1alpha1/subtasks/"
                    + URLEncoder.encode(task, UTF_8).replace("+", "%20"));
        } catch (IllegalArgumentException e) {
            throw new ConfigException(form, e);
        }
    }

    /** The TOML text of each source's part of the task. */
    static List<String> subtasks(String address, String task) {
        String failed = "Cannot get the task " + task + " from DM at " + address + ": ";
        try {
            HttpURLConnection http =
                    (HttpURLConnection) url(address, task).toURL().openConnection();
            http.setConnectTimeout(TIMEOUT_MILLIS);
            http.setReadTimeout(TIMEOUT_MILLIS);
            http.setInstanceFollowRedirects(false);
            try {
                ConfigException.require(
                        http.getResponseCode() == HttpURLConnection.HTTP_OK,
                        failed + "HTTP status " + http.getResponseCode() + ". Check dm-addr.");
                return read(http.getInputStream(), failed);
            } finally {
                http.disconnect();
            }
        } catch (JsonProcessingException e) {
            // The parser's message quotes the answer, which holds passwords.
            throw new ConfigException(failed + "the answer is not JSON of at most 64 MB. Check dm-addr.");
        } catch (IOException | IllegalArgumentException e) {
            throw new ConfigException(failed + e.getMessage() + ". Check dm-addr, and that DM's master is running.", e);
        }
    }

    private static List<String> read(InputStream answer, String failed) throws IOException {
        JsonFactory json = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxDocumentLength(MAX_ANSWER_BYTES)
                        .build())
                .build();
        boolean succeeded = false;
        String message = "it has no such task";
        List<String> subtasks = new ArrayList<>();
        try (JsonParser parser = json.createParser(answer)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                if (field.equals("result")) {
                    succeeded = token == JsonToken.VALUE_TRUE;
                } else if (field.equals("msg") && token == JsonToken.VALUE_STRING && parser.getTextLength() > 0) {
                    message = parser.getText();
                } else if (field.equals("cfgs") && token == JsonToken.START_ARRAY) {
                    while (parser.nextToken() == JsonToken.VALUE_STRING) {
                        subtasks.add(parser.getText());
                    }
                    succeeded &= parser.currentToken() == JsonToken.END_ARRAY;
                }
                parser.skipChildren();
            }
        }
        ConfigException.require(succeeded && !subtasks.isEmpty(), failed + message + ". Check dm-task.");
        return subtasks;
    }
}
