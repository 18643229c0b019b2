package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The limits of docs/limits.md, under a 512 MB heap. The service would exit if it ran out of memory. */
@Timeout(300)
class LimitsIT extends EndToEnd {
    private static final int BODY = 4 << 20;

    private Served served;

    private void serve(String options) throws Exception {
        served = Served.start(
                engram.under("env", "JDK_JAVA_OPTIONS=-Xmx512m -XX:+ExitOnOutOfMemoryError " + options),
                "serve --model stories");
    }

    @Test
    void whatIsPastALimitIsRefusedByName() throws Exception {
        serve("");

        refused("POST", "documents", "{'text': '" + "a".repeat(BODY) + "'}", 413, "limit of 4 MiB");
        refused("POST", "documents", "[".repeat(100_000), 400, "nesting depth (201) exceeds the maximum allowed (200)");
        refused("PUT", "documents/" + "a".repeat(1025), "{'text': 'Hi.'}", 400, "1,024");
        refused("POST", "documents", "{'text': 'Hi.', 'title': '" + "a".repeat(65_537) + "'}", 400, "65,536");
        refused("PUT", "/v1/spaces/" + "a".repeat(129), "", 400, "128");
        refused("POST", "ask", "{'question': '" + "a".repeat(4097) + "'}", 400, "4096");
        refused("POST", "ask", "{'question': 'Who?', 'limit': 10001}", 400, "10000");
        refused("POST", "run", "{'program': '" + " ".repeat(32_768) + "('}", 400, "32768");
        refused("POST", "run", "{'program': '" + "(hop \\'a\\' b)".repeat(33) + "'}", 400, "32 steps");
        String ragged = "{'table': '" + "a,".repeat(249) + "a\\n" + "1\\n".repeat(5000) + "'}";
        refused("POST", "documents", ragged.repeat(250), 400, "MiB of memory");
        refused("GET", "facts?limit=10001", "", 400, "10000");
        refused("POST", "ask", "{'question': 'Who?', 'after': '99'}", 503, "position 99");

        assertThat(served.json("GET", "stats", "").path("documents").asInt()).isZero();
    }

    @Test
    void theCostliestBodiesWithinTheLimitAreStoredOrShedWhenTheyComeAtOnce() throws Exception {
        serve("");
        List<String> bodies = new ArrayList<>(
                Collections.nCopies(12, "{'text': '', 'other': [" + "{},".repeat(BODY / 3 - 20) + "{}]}"));
        bodies.add(0, "{'id': 'long', 'text': '" + "Go! ".repeat(BODY / 4 - 20) + "'}");
        bodies.add(1, "{'text':''}".repeat(BODY / 11));
        ExecutorService clients = Executors.newCachedThreadPool();

        List<Future<String>> done = clients.invokeAll(bodies.stream()
                .<Callable<String>>map(body -> () -> served.call("POST", "documents", body))
                .toList());
        clients.shutdown();

        for (Future<String> response : done) {
            assertThat(response.get()).contains("position");
        }
        JsonNode stats = served.json("GET", "stats", "");
        assertThat(stats.path("documents").asInt()).isEqualTo(13 + BODY / 11);
        assertThat(stats.path("sentences").asInt()).isEqualTo(BODY / 4 - 20);
    }

    @Test
    void requestsPastTheLimitInFlightAreShedUntilOneEnds() throws Exception {
        serve("-Dengram.max-requests=1");
        URI address = URI.create(served.url());

        try (Socket slow = new Socket(address.getHost(), address.getPort())) {
            slow.getOutputStream()
                    .write(
                            "POST /v1/spaces/default/ask HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
                                    .getBytes(UTF_8));
            assertThat(new String(slow.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 100");

            refused("GET", "stats", "", 503, "limit of 1 requests in flight");
            assertThat(served.send("GET", "/q/health/live", "").statusCode()).isEqualTo(200);
        }

        assertThat(served.call("GET", "stats", "")).contains("documents");
    }

    private void refused(String method, String path, String body, int status, String limit) throws Exception {
        HttpResponse<String> response = served.send(method, path, body);

        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.body()).contains(limit);
    }
}
