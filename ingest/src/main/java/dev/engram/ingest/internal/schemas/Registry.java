package dev.engram.ingest.internal.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.UnavailableException;
import dev.engram.ingest.json.JsonFields;
import dev.engram.machine.internal.networks.Lazy;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A schema registry with Confluent's interface, as Kafka's client settings name it. Any thread may use it. */
public final class Registry {
    /** The setting that has its address. */
    public static final String URL = "schema.registry.url";

    /** A zero, and the schema's id. */
    private static final int FRAME = 1 + Integer.BYTES;

    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final int MOST_BYTES = 8 << 20;

    /** How long a schema that it lacks is not asked for again. */
    private static final Duration UNKNOWN_FOR = Duration.ofSeconds(2);

    private final Map<Integer, Function<ByteBuffer, JsonNode>> readers = new ConcurrentHashMap<>();
    private final Map<Integer, Long> unknownSince = new ConcurrentHashMap<>();
    private final Lazy<HttpClient> client = new Lazy<>(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build());
    private final @Nullable String address;
    private final @Nullable String authorization;

    public Registry(Map<String, String> settings) {
        String url = settings.get(URL);
        String user =
                settings.getOrDefault("basic.auth.user.info", settings.get("schema.registry.basic.auth.user.info"));
        String token = settings.get("bearer.auth.token");
        Matcher parts = Pattern.compile("(https?://)(?:([^/]*)@)?([^\\s?#,]+?)/*")
                .matcher(String.valueOf(url).strip());
        if (url != null && (!parts.matches() || !isAddress(parts.group(1) + parts.group(3)))) {
            throw new InvalidInputException(
                    "The schema registry needs one address, such as https://registry.example:8081.");
        }
        address = url == null ? null : parts.group(1) + parts.group(3);
        user = user == null && url != null && parts.group(2) != null
                ? URLDecoder.decode(parts.group(2).replace("+", "%2B"), UTF_8)
                : user;
        authorization = token != null
                ? "Bearer " + token.strip()
                : user != null ? "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)) : null;
    }

    /** Whether bytes start as the wire format does. No text does. */
    public static boolean frames(byte[] bytes) {
        return bytes.length >= FRAME && bytes[0] == 0;
    }

    public boolean isKnown() {
        return address != null;
    }

    /** Bytes that it {@link #frames}. */
    public JsonNode read(byte[] bytes) {
        if (address == null) {
            throw new InvalidInputException(
                    "it is not UTF-8 text, and starts as a schema registry's Avro or Protobuf does; give --schema-registry");
        }
        ByteBuffer rest = ByteBuffer.wrap(bytes, 1, bytes.length - 1);
        int id = rest.getInt();
        Function<ByteBuffer, JsonNode> reader = readers.computeIfAbsent(id, this::reader);
        try {
            return reader.apply(rest);
        } catch (InvalidInputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InvalidInputException(
                    "it does not fit its schema " + id + ": " + (e instanceof UncheckedIOException ? e.getCause() : e));
        }
    }

    private Function<ByteBuffer, JsonNode> reader(int id) {
        Long since = unknownSince.get(id);
        JsonNode schema =
                since != null && System.nanoTime() - since < UNKNOWN_FOR.toNanos() ? null : get("/schemas/ids/" + id);
        if (schema == null) {
            unknownSince.merge(id, System.nanoTime(), (old, now) -> now - old < UNKNOWN_FOR.toNanos() ? old : now);
            throw new InvalidInputException("the registry has no schema " + id);
        }
        String type = schema.path("schemaType").asText("AVRO");
        if (type.equals("JSON")) {
            return bytes -> JsonFields.items(UTF_8.decode(bytes).toString()).get(0);
        }
        Map<String, String> references = new LinkedHashMap<>();
        addReferences(schema, new HashSet<>(), references);
        try {
            return switch (type) {
                case "AVRO" -> new AvroValues(schema.path("schema").asText(), references.values())::read;
                case "PROTOBUF" -> new ProtobufValues(schema.path("schema").asText(), references)::read;
                default -> throw new IllegalArgumentException("it is of the type " + type);
            };
        } catch (RuntimeException e) {
            return bytes -> {
                throw new InvalidInputException("its schema " + id + " cannot be read: " + e.getMessage());
            };
        }
    }

    /** By their names, each after those that it refers to itself. */
    private void addReferences(JsonNode schema, Set<String> seen, Map<String, String> references) {
        for (JsonNode reference : schema.path("references")) {
            String name = reference.path("name").asText();
            if (seen.add(name)) {
                JsonNode inner = get("/subjects/"
                        + URLEncoder.encode(reference.path("subject").asText(), UTF_8)
                                .replace("+", "%20") + "/versions/"
                        + reference.path("version").asInt() + "?deleted=true");
                if (inner == null) {
                    throw new InvalidInputException("the registry lacks " + name + ", which its schema refers to");
                }
                addReferences(inner, seen, references);
                references.put(name, inner.path("schema").asText());
            }
        }
    }

    /** Null if the registry itself says that it has no such thing. A bare 404 is more likely a wrong address. */
    private @Nullable JsonNode get(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + path))
                .timeout(TIMEOUT)
                .header("Accept", "application/vnd.schemaregistry.v1+json, application/json");
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        try {
            HttpResponse<String> response = client.get()
                    .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8))
                    .get(2 * TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            JsonNode body = response.body().stripLeading().startsWith("{")
                            && response.body().length() <= MOST_BYTES
                    ? JsonFields.parse(response.body()).object()
                    : MissingNode.getInstance();
            if (response.statusCode() == 404 && body.path("error_code").asInt() / 100 == 404) {
                return null;
            }
            if (response.statusCode() == 200 && body.path("schema").isTextual()) {
                return body;
            }
            throw unavailable(
                    response.statusCode() == 401 || response.statusCode() == 403
                            ? "it refuses these credentials; check basic.auth.user.info or bearer.auth.token"
                            : "it gave the status " + response.statusCode() + ", and no schema");
        } catch (ExecutionException | TimeoutException | InvalidInputException e) {
            throw unavailable("it does not answer (" + Objects.requireNonNullElse(e.getCause(), e) + ")");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("the wait for it was interrupted");
        }
    }

    private UnavailableException unavailable(String reason) {
        return new UnavailableException("Cannot use the schema registry at " + address + ": " + reason + ".", null);
    }

    private static boolean isAddress(String url) {
        try {
            return new URI(url).getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
