package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.sharing.Rendezvous.Endpoint;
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
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** A running service. Its problem documents become the exceptions that a local store would throw. */
final class Remote {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            // A number in a document's metadata comes back as it was given.
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final Pattern SPACE = Pattern.compile("/v1/spaces/([^/]+)");

    /** A killed process's connections can break a moment before its announcement ends. */
    private static final Duration SETTLING = Duration.ofMillis(200);

    interface Receiver<T> {
        T read(InputStream body) throws IOException;
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Supplier<Endpoint> locating;

    /** Not an option, which other users of the machine could read. */
    private final String usersKey =
            System.getenv().getOrDefault("ENGRAM_KEY", "").strip();

    Remote(URI url) {
        this(() -> new Endpoint(url, null));
        if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new WrongUsageException("--url takes an address such as http://127.0.0.1:8080");
        }
    }

    /** It is located before each request. One that fails is sent again if the service is another by then. */
    Remote(Supplier<Endpoint> locating) {
        if (!usersKey.matches("[!-~]*")) {
            throw new WrongUsageException("ENGRAM_KEY holds a space or another character that no key has.");
        }
        this.locating = locating;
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
        return call(method, path, body, JSON::readTree);
    }

    /** For a receiver that can start afresh. */
    <T> T call(String method, String path, byte[] body, Receiver<T> receiver) {
        return following(endpoint -> exchange(endpoint, method, path, body, receiver), () -> true);
    }

    /** For a receiver that cannot, such as one that prints. */
    <T> T send(String method, String path, byte[] body, Receiver<T> receiver) {
        AtomicBoolean untouched = new AtomicBoolean(true);
        return following(
                endpoint -> exchange(endpoint, method, path, body, input -> {
                    untouched.set(false);
                    return receiver.read(input);
                }),
                untouched::get);
    }

    /** Any request can be sent twice, since commands give every document its id before they send it. */
    private <T> T following(Function<Endpoint, T> request, BooleanSupplier repeatable) {
        for (Endpoint endpoint = locating.get(); ; ) {
            try {
                return request.apply(endpoint);
            } catch (InvalidInputException | NoSuchSpaceException e) {
                throw e;
            } catch (EngramException e) {
                LockSupport.parkNanos(SETTLING.toNanos());
                Endpoint next = repeatable.getAsBoolean() ? locating.get() : endpoint;
                if (next.equals(endpoint)) {
                    throw e;
                }
                endpoint = next;
            }
        }
    }

    private <T> T exchange(Endpoint endpoint, String method, String path, byte[] body, Receiver<T> receiver) {
        String root = endpoint.address().toString().replaceFirst("/+$", "");
        String key = Objects.requireNonNullElse(endpoint.key(), usersKey);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (!key.isEmpty()) {
            request.header("Authorization", "Bearer " + key);
        }
        try {
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream input = response.body()) {
                if (response.statusCode() / 100 != 2) {
                    throw refusal(root, response, input);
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

    private static EngramException refusal(String root, HttpResponse<?> response, InputStream body) throws IOException {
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
