package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.ModelMismatchException;
import dev.engram.index.Order;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.ingest.Operations;
import dev.engram.ingest.Upload;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import dev.engram.query.client.Ages;
import dev.engram.query.client.FilterJson;
import dev.engram.query.client.SpaceClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A space of a running service. Each read waits for this client's last write. */
final class RemoteSpace implements SpaceClient, Upload.Target {
    /** How often to ask how far a move has come. */
    static final Duration POLL = Duration.ofMillis(200);

    private final Remote remote;
    private final String name;
    private final String root;
    private volatile @Nullable String position;

    RemoteSpace(Remote remote, String name) {
        this.remote = remote;
        this.name = name;
        root = Remote.space(name);
    }

    @Override
    public Reply ask(String question, AskOptions options) {
        return post("/ask", request(options).put("question", question), Reply.class);
    }

    @Override
    public Reply run(String program, AskOptions options) {
        return post("/run", request(options).put("program", program), Reply.class);
    }

    @Override
    public List<Passage> search(String words, SearchOptions options) {
        String parameters = parameter("q", words)
                + parameter("limit", options.limit())
                + parameter("as_of", asOf(options.upTo()))
                + parameter("rerank", options.rerank())
                + parameters(options.filter());
        return items(get("/search", parameters), "passages").stream()
                .map(passage -> Remote.as(passage, Passage.class))
                .toList();
    }

    @Override
    public Context context(String question, ContextOptions options) {
        return post(
                "/context",
                request(options.upTo(), options.filter())
                        .put("question", question)
                        .put("budget", options.budget()),
                Context.class);
    }

    @Override
    public Page<JsonNode> facts(@Nullable String about, Filter filter, @Nullable String cursor, int size) {
        return page("facts", parameter("about", about) + parameters(filter), cursor, size);
    }

    @Override
    public Page<JsonNode> documents(Filter filter, @Nullable String cursor, int size) {
        return page("documents", parameters(filter), cursor, size);
    }

    @Override
    public Optional<Document> document(String id) {
        return document(id, "");
    }

    /** With its sentences' places and times. */
    @Override
    public Optional<Document> withLayout(String id) {
        return document(id, parameter("layout", true));
    }

    private Optional<Document> document(String id, String parameters) {
        return exists(id)
                ? Optional.of(DocumentJson.read(
                        get("/documents/" + Remote.encode(id), parameters), () -> id, UnknownFields.IGNORED))
                : Optional.empty();
    }

    @Override
    public JsonNode stats() {
        return get("/stats", "");
    }

    @Override
    public void write(List<Document> documents) {
        post(documents.stream()
                .map(document -> DocumentJson.write(document).toString())
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8));
    }

    /** The body has documents, one after another. */
    @Override
    public void post(byte[] body) {
        remember(remote.call("POST", root + "/documents?" + parameter("after", position), body));
    }

    @Override
    public List<String> delete(List<String> ids) {
        List<String> found =
                ids.stream().distinct().filter(id -> exists(id) || isEntity(id)).toList();
        // Also those that were not found: with Kafka, they may be on their way.
        ids.forEach(id -> remember(
                remote.call("DELETE", root + "/documents/" + Remote.encode(id) + "?" + parameter("after", position))));
        return found;
    }

    @Override
    public long deleteWhere(Filter filter, @Nullable Instant before) {
        JsonNode deletion =
                remote.call("DELETE", root + "/documents?" + parameters(filter) + parameter("before", before));
        remember(deletion);
        return deletion.path("deleted").asLong();
    }

    @Override
    public Profile profile(String about, ProfileOptions options) {
        return Remote.as(
                get(
                        "/profile",
                        parameter("about", about)
                                + parameter("history", options.history())
                                + parameter("limit", options.limit())
                                + parameter("as_of", asOf(options.upTo()))
                                + parameters(options.filter())),
                Profile.class);
    }

    @Override
    public int retract(Tuple fact, @Nullable String document) {
        return change("POST", "/retract", request(fact).put("document", document))
                .path("retracted")
                .asInt();
    }

    @Override
    public boolean restore(Tuple fact) {
        return change("POST", "/restore", request(fact)).path("deleted").asInt() > 0;
    }

    @Override
    public Optional<Duration> expiry() {
        return Optional.ofNullable(get("/expiry", "").path("age").textValue()).map(Ages::read);
    }

    @Override
    public void expireAfter(@Nullable Duration age) {
        change(
                "PUT",
                "/expiry",
                JsonNodeFactory.instance.objectNode().put("age", age == null ? null : Ages.write(age)));
    }

    /** Makes the space. A service binds it to its own model, so one that is to have another is moved while it is empty. */
    void create(@Nullable Model model) {
        remote.call("PUT", root);
        JsonNode stats = stats();
        String bound = stats.path("model").asText();
        if (model != null && !model.answersTo(bound)) {
            if (stats.path("documents").asLong() > 0) {
                throw new ModelMismatchException(new Space(name, model.hash()), bound);
            }
            reencode(model, move -> {});
        }
    }

    /** Returns once the space has the model. */
    void reencode(Model model, Consumer<Operations.Move> progress) {
        String path = root + "/reencode";
        JsonNode report = remote.call("POST", path, model.bytes());
        for (; report.path("running").asBoolean(); report = remote.call("GET", path)) {
            LockSupport.parkNanos(POLL.toNanos());
            if (report.hasNonNull("move")) {
                progress.accept(Remote.as(report.get("move"), Operations.Move.class));
            }
        }
        if (!report.path("model").asText().equals(model.hash())) {
            throw new EngramException(
                    report.path("error").asText("The service stopped the move. Run this again to go on."));
        }
    }

    private boolean exists(String id) {
        return documents(Filter.NONE.withPrefix(id), null, 1).items().stream()
                .anyMatch(first -> first.path("id").asText().equals(id));
    }

    /** The service gives an entity's newest record for its key or its id. */
    private boolean isEntity(String name) {
        try {
            return !documents(Filter.NONE.withPrefix(name + "@"), null, 1)
                            .items()
                            .isEmpty()
                    && get("/documents/" + Remote.encode(name), "").has("id");
        } catch (EngramException none) {
            return false;
        }
    }

    private void remember(JsonNode receipt) {
        position = receipt.path("position").textValue();
    }

    private JsonNode change(String method, String path, ObjectNode request) {
        JsonNode receipt = remote.call(
                method, root + path, request.put("after", position).toString().getBytes(UTF_8));
        remember(receipt);
        return receipt;
    }

    private static ObjectNode request(Tuple fact) {
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        request.putArray("fact")
                .add(fact.subject().text())
                .add(fact.relation().text())
                .add(fact.object().text());
        return request;
    }

    private ObjectNode request(AskOptions options) {
        return request(options.upTo(), options.filter())
                .put("limit", options.limit())
                .put("min_confidence", options.minConfidence())
                .put("answerer", options.answerer())
                .put("table", options.table());
    }

    private ObjectNode request(Order upTo, Filter filter) {
        return FilterJson.write(filter, JsonNodeFactory.instance.objectNode())
                .put("as_of", asOf(upTo))
                .put("after", position);
    }

    private static @Nullable String asOf(Order upTo) {
        return upTo.equals(Order.END) ? null : Times.ofMicros(upTo.time()).toString();
    }

    private static String parameters(Filter filter) {
        return parameter("speaker", filter.speaker())
                + parameter("thread", filter.thread())
                + parameter("prefix", filter.prefix().isEmpty() ? null : filter.prefix())
                + parameter("since", filter.since())
                + filter.where().stream()
                        .map(condition -> parameter("where", condition))
                        .collect(Collectors.joining());
    }

    private <T> T post(String path, JsonNode request, Class<T> type) {
        return Remote.as(remote.call("POST", root + path, request.toString().getBytes(UTF_8)), type);
    }

    private Page<JsonNode> page(String list, String filter, @Nullable String cursor, int size) {
        JsonNode page = get("/" + list, filter + parameter("cursor", cursor) + parameter("limit", size));
        return new Page<>(items(page, list), page.path("next").textValue());
    }

    private JsonNode get(String path, String parameters) {
        return remote.call("GET", root + path + "?" + parameters + parameter("after", position));
    }

    private static String parameter(String key, @Nullable Object value) {
        return value == null ? "" : key + "=" + Remote.encode(value.toString()) + "&";
    }

    private static List<JsonNode> items(JsonNode json, String list) {
        return json.path(list).valueStream().toList();
    }
}
