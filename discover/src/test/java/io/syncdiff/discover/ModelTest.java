package io.syncdiff.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.syncdiff.model.Verdict;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ModelTest {
    private static final String KEY = "sk-secret";

    private final Estate estate = new Estate();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private HttpServer standIn;

    @BeforeEach
    void start() throws IOException {
        standIn = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        standIn.start();
        estate.sources("$a.kunden_0", "$a.kunden_1", "$a.known");
        estate.targets("$a.customers", "$a.suppliers", "$a.known");
        estate.source.execute(estate.name("INSERT $a.kunden_0 VALUES (1, 'private row', 1)"));
        estate.target.execute(estate.name("INSERT $a.customers VALUES (1, 'private row', 1)"));
    }

    @AfterEach
    void stop() {
        standIn.stop(0);
        estate.close();
    }

    @Test
    void failedProposalGoesBackWithItsError() {
        Proposal proposal = ask(200, route("k*", "customers"), "```json\n" + route("kunden_*", "customers") + "\n```");
        assertThat(estate.matches(proposal)).contains("$a.customers <- $a.kunden_0 $a.kunden_1");
        assertThat(requests).hasSize(2);
        assertThat(requests.get(0)).contains("kunden_0", "suppliers", "amount int");
        assertThat(requests.get(1))
                .contains("known, which has a target already")
                .doesNotContain(
                        "private row",
                        "127.0.0.1",
                        KEY,
                        Integer.toString(estate.source.endpoint().port()));
        assertThat(authorizations).containsOnly("Bearer " + KEY);
        assertThat(proposal.text()).contains("as the model proposed").doesNotContain(KEY);
        assertThat(Estate.run(proposal).table(estate.name("$a.customers")).verdict())
                .isEqualTo(Verdict.EQUAL);
    }

    @Test
    void attemptsAreBounded() {
        Proposal proposal = ask(200, "no idea", route("kunden_*", "invented"), route("[", "customers"));
        assertThat(requests).hasSize(3);
        assertThat(estate.matches(proposal)).containsExactly("$a.known <- $a.known");
        assertThat(proposal.text()).contains("still failed the proof after 3 attempts", "ambiguous: ");
    }

    @Test
    void refusalIsNotedWithoutItsBody() {
        assertThat(ask(401, "bad key " + KEY).text())
                .contains("HTTP status 401")
                .doesNotContain(KEY);
    }

    @Test
    void keyNeverGoesOutUnencrypted() {
        assertThatThrownBy(() -> ModelEndpoint.of("http://model.invalid/v1", "m", KEY))
                .hasMessageContaining("unencrypted");
    }

    private String route(String tables, String target) {
        return estate.name("""
                {"routes": [{"schema-pattern": "$a", "table-pattern": "%s", "target-schema": "$a", "target-table": "%s"}]}
                """).formatted(tables, target);
    }

    private Proposal ask(int status, String... replies) {
        standIn.createContext("/v1/chat/completions", exchange -> {
            String reply = replies[Math.min(requests.size(), replies.length - 1)];
            requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
            byte[] body = new ObjectMapper()
                    .writeValueAsBytes(Map.of("choices", List.of(Map.of("message", Map.of("content", reply)))));
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        String url = "http://127.0.0.1:" + standIn.getAddress().getPort() + "/v1";
        return estate.discovery("$a", "$a")
                .model(ModelEndpoint.of(url, "m", KEY))
                .run();
    }
}
