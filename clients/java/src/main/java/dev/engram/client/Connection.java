package dev.engram.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends requests, and keeps the positions of its writes, which its reads wait for on any replica. */
final class Connection {
    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** In milliseconds, before each further try. */
    private static final List<Integer> PAUSES = List.of(200, 1000, 3000);

    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /** One is repeatable if sending it twice does what sending it once does. */
    record Request(
            String method,
            String path,
            Map<String, Object> query,
            @Nullable Object body,
            boolean repeatable) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Set<String> positions = new HashSet<>();
    private final String url;
    private final @Nullable String key;

    Connection(String url, @Nullable String key) {
        this.url = url.replaceFirst("/+$", "");
        this.key = key;
    }

    static String encode(Object text) {
        return URLEncoder.encode(text.toString(), UTF_8).replace("+", "%20");
    }

    /** The same fields, with the positions to wait for. */
    synchronized Map<String, Object> after(Map<String, Object> fields) {
        Map<String, Object> all = new HashMap<>(fields);
        if (!positions.isEmpty()) {
            all.put("after", String.join(",", positions));
        }
        return all;
    }

    /** A write's position covers those that it was given. */
    Optional<JsonNode> write(Request request, @Nullable Object after) {
        Optional<JsonNode> receipt = send(request);
        synchronized (this) {
            if (receipt.isPresent()) {
                List.of(String.valueOf(after).split(",", -1)).forEach(positions::remove);
                positions.add(receipt.get().path("position").asText());
            }
        }
        return receipt;
    }

    /** Empty if there is no such space or document. */
    Optional<JsonNode> send(Request request) {
        try {
            for (int tries = 0; ; tries++) {
                boolean mayRepeat = request.repeatable() && tries < PAUSES.size();
                try {
                    HttpResponse<String> response =
                            http.send(build(request), HttpResponse.BodyHandlers.ofString(UTF_8));
                    if (!mayRepeat || response.statusCode() < 502 || response.statusCode() > 504) {
                        return result(response);
                    }
                } catch (IOException e) {
                    if (!mayRepeat || e instanceof HttpTimeoutException) {
                        throw new EngramException("Engram at " + url + " does not answer: " + e, 0, e);
                    }
                }
                Thread.sleep(PAUSES.get(tries));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EngramException("The wait for Engram was interrupted.", 0, e);
        }
    }

    private HttpRequest build(Request request) {
        String query = request.query().entrySet().stream()
                .flatMap(field -> field.getValue() instanceof Map<?, ?> labels
                        ? labels.entrySet().stream()
                                .map(label -> "where=" + encode(label.getKey() + "=" + label.getValue()))
                        : Stream.of(field.getKey() + "=" + encode(field.getValue())))
                .collect(Collectors.joining("&"));
        HttpRequest.Builder built = HttpRequest.newBuilder(URI.create(url + request.path() + "?" + query))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .method(
                        request.method(),
                        request.body() == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        JSON.valueToTree(request.body()).toString()));
        return (key == null ? built : built.header("Authorization", "Bearer " + key)).build();
    }

    private Optional<JsonNode> result(HttpResponse<String> response) throws IOException {
        int status = response.statusCode();
        String kind = response.headers().firstValue("Content-Type").orElse("");
        if (status == 204) {
            return response.headers()
                    .firstValue("Engram-Position")
                    .map(position -> JSON.createObjectNode().put("position", position));
        }
        if (status == 200 && kind.startsWith("application/json")) {
            return Optional.of(JSON.readTree(response.body()));
        }
        if (!kind.startsWith("application/problem+json")) {
            throw new EngramException(url + " answered " + status + ". Is it an Engram service?", status, null);
        }
        JsonNode problem = JSON.readTree(response.body());
        if (problem.path("code").asText().startsWith("no_such_")) {
            return Optional.empty();
        }
        throw new EngramException(problem.path("detail").asText(), status, null);
    }
}
