package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.NoSuchSpaceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** A running service. Its problem documents become the exceptions that a local store would throw. */
final class Remote {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final Pattern SPACE = Pattern.compile("/v1/spaces/([^/]+)");

    interface Receiver<T> {
        T read(InputStream body) throws IOException;
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final String root;

    /** Not an option, which other users of the machine could read. */
    private final String key = System.getenv().getOrDefault("ENGRAM_KEY", "").strip();

    Remote(URI url) {
        if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new WrongUsageException("--url takes an address such as http://127.0.0.1:8080");
        }
        if (!key.matches("[!-~]*")) {
            throw new WrongUsageException("ENGRAM_KEY holds a space or another character that no key has.");
        }
        root = url.toString().replaceFirst("/+$", "");
    }

    static String space(String name) {
        return "/v1/spaces/" + encode(name);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    static <T> T as(JsonNode json, Class<T> type) {
        return JSON.convertValue(json, type);
    }

    JsonNode call(String method, String path) {
        return call(method, path, new byte[0]);
    }

    JsonNode call(String method, String path, byte[] body) {
        return send(method, path, body, JSON::readTree);
    }

    <T> T send(String method, String path, byte[] body, Receiver<T> receiver) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (!key.isEmpty()) {
            request.header("Authorization", "Bearer " + key);
        }
        try {
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream input = response.body()) {
                if (response.statusCode() / 100 != 2) {
                    throw refusal(response, input);
                }
                return receiver.read(input);
            }
        } catch (ConnectException e) {
            throw new EngramException("No service answers at " + root + ".", e);
        } catch (SSLHandshakeException e) {
            throw new EngramException(
                    "TLS with " + root + " failed: " + e.getMessage()
                            + ". To trust a certificate of your own, put -Djavax.net.ssl.trustStore=FILE and"
                            + " -Djavax.net.ssl.trustStorePassword=PASSWORD in JAVA_OPTS.",
                    e);
        } catch (IOException | InterruptedException e) {
            throw new EngramException("The request to " + root + " failed: " + e, e);
        }
    }

    private EngramException refusal(HttpResponse<?> response, InputStream body) throws IOException {
        if (!response.headers().firstValue("Content-Type").orElse("").startsWith("application/problem+json")) {
            return new EngramException(root + " answered " + response.statusCode() + ". Is it an Engram service?");
        }
        String detail = JSON.readTree(body).path("detail").asText();
        Matcher space = SPACE.matcher(response.uri().getPath());
        if (space.find()) {
            NoSuchSpaceException missing = new NoSuchSpaceException(space.group(1));
            if (detail.equals(missing.getMessage())) {
                return missing;
            }
        }
        return response.statusCode() == 400 ? new InvalidInputException(detail) : new EngramException(detail);
    }
}
