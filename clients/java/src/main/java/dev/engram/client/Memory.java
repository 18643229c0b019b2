package dev.engram.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One user's memory, or another space. One that has nothing reads as empty. A failure is an {@link EngramException}. */
public final class Memory {
    /** What a model was told by its host, or by a tool, is no part of the conversation. */
    private static final Set<String> UNSPOKEN = Set.of("system", "developer", "tool", "function");

    private static final int PAGE = 100;
    private static final int QUESTION_CHARACTERS = 2048;

    private final Connection connection;
    private final String root;
    private final @Nullable String user;

    Memory(Connection connection, String space, @Nullable String user) {
        this.connection = connection;
        this.root = "/v1/spaces/" + Connection.encode(space);
        this.user = user;
    }

    /** Stores a text, and returns its id in a list. The user is who "I" stands for. */
    public List<String> add(String text, Options options) {
        return write(List.of(new Message("", text)), options);
    }

    /** Stores the turns of a chat, and returns their ids. */
    public List<String> add(List<Message> messages, Options options) {
        return write(
                messages.stream()
                        .filter(message -> !UNSPOKEN.contains(message.role())
                                && !Objects.toString(message.content(), "").isBlank())
                        .toList(),
                options);
    }

    /** All that bears on a question, as one block for a prompt. */
    public Context context(String question, Options options) {
        return post("/context", question, filters(options, "budget", "as_of"))
                .map(json -> as(json, Context.class))
                .orElse(new Context("", List.of(), false));
    }

    /** The same for a chat's message, which may be empty, or longer than a question may be. Its end asks. */
    public Context recall(String message, Options options) {
        int[] points = message.strip().codePoints().toArray();
        int count = Math.min(points.length, QUESTION_CHARACTERS);
        return count == 0
                ? new Context("", List.of(), false)
                : context(new String(points, points.length - count, count), options);
    }

    /** The passages that match best, by their words and their meaning. They may be outdated. */
    public List<Passage> search(String query, Options options) {
        return items(
                get("/search", filters(options.with("q", query), "q", "limit", "as_of")), "passages", Passage.class);
    }

    /** The answers that hold, with their sources. When Engram is unsure there are none. */
    public Reply ask(String question, Options options) {
        return post("/ask", question, filters(options, "as_of", "limit", "min_confidence"))
                .map(json -> as(json, Reply.class))
                .orElse(new Reply(List.of(), "Nothing has been stored.", null, List.of()));
    }

    /** The newest facts that hold of a name: 20, or up to 200. */
    public List<Fact> facts(String name, Options options) {
        return items(
                get("/profile", filters(options.with("about", name), "about", "history", "limit", "as_of")),
                "facts",
                Fact.class);
    }

    /** The same, and the facts that no longer hold, each with the sentence that replaced it. */
    public List<Fact> history(String name, Options options) {
        return facts(name, options.with("history", true));
    }

    /** A document as it was written. */
    public Optional<Document> get(String id) {
        return get(path(id), Map.of()).map(json -> as(json, Document.class));
    }

    private Optional<JsonNode> get(String path, Map<String, Object> query) {
        return connection.send(new Connection.Request("GET", root + path, connection.after(query), null, true));
    }

    /** The documents in the order of their ids: all of them, unless there is a limit. */
    public List<Document> list(Options options) {
        Map<String, Object> query = filters(options, "limit");
        int limit = (int) query.getOrDefault("limit", Integer.MAX_VALUE);
        query.putAll(Map.of("text", true, "limit", PAGE));
        List<Document> found = new ArrayList<>();
        do {
            Optional<JsonNode> page = get("/documents", query);
            found.addAll(items(page, "documents", Document.class));
            query.compute(
                    "cursor",
                    (name, last) ->
                            page.map(json -> json.path("next").textValue()).orElse(null));
        } while (query.containsKey("cursor") && found.size() < limit);
        return List.copyOf(found.subList(0, Math.min(limit, found.size())));
    }

    public void delete(String id) {
        delete(path(id), Map.of(), true);
    }

    /** Deletes the documents that meet some filters. */
    public void delete(Options filters) {
        Map<String, Object> query = filters(filters, "before");
        if (query.isEmpty()) {
            throw new IllegalArgumentException("Give either an id, or filters. To delete everything, call forget.");
        }
        delete("/documents", query, false);
    }

    private void delete(String path, Map<String, Object> filters, boolean repeatable) {
        Map<String, Object> query = connection.after(filters);
        connection.write(new Connection.Request("DELETE", root + path, query, null, repeatable), query.get("after"));
    }

    /** Takes back a wrong fact, as {@link #facts} gave it, and says whether it was there. Two names are kept apart by the relation "also called". */
    public boolean retract(List<String> fact) {
        Map<String, Object> body = connection.after(Map.of("fact", fact));
        return connection
                .write(new Connection.Request("POST", root + "/retract", Map.of(), body, true), body.get("after"))
                .filter(receipt -> receipt.path("retracted").asInt() > 0)
                .isPresent();
    }

    /** Removes the space with all that it holds. A service with keys needs one with the admin right. */
    public void forget() {
        connection.write(new Connection.Request("DELETE", root, Map.of(), null, false), null);
    }

    /** Each gets its id here, so that sending them again stores none twice. */
    private List<String> write(List<Message> turns, Options options) {
        Map<String, Object> shared = options.only(List.of("id", "speaker", "thread", "time", "metadata"));
        if (shared.containsKey("id") && turns.size() > 1) {
            throw new IllegalArgumentException("An id is for one text, and not for several messages.");
        }
        String stem = UUID.randomUUID().toString();
        shared.computeIfAbsent("thread", name -> turns.size() > 1 ? stem : null);
        shared.computeIfAbsent("speaker", name -> user);
        List<ObjectNode> documents = new ArrayList<>();
        for (Message turn : turns) {
            ObjectNode document =
                    Connection.JSON.<ObjectNode>valueToTree(shared).put("text", turn.content());
            document.put(
                    "id", document.path("id").asText(String.format(Locale.ROOT, "%s-%04d", stem, documents.size())));
            boolean isOwn = turn.role().isEmpty() || (turn.role().matches("user|human") && document.has("speaker"));
            documents.add(
                    turn.name() == null && isOwn
                            ? document
                            : document.put("speaker", Objects.requireNonNullElse(turn.name(), turn.role())));
        }
        Map<String, Object> query = connection.after(Map.of());
        if (!documents.isEmpty()) {
            connection.write(
                    new Connection.Request("POST", root + "/documents", query, documents, true), query.get("after"));
        }
        return documents.stream().map(document -> document.path("id").asText()).toList();
    }

    private Optional<JsonNode> post(String path, String question, Map<String, Object> fields) {
        fields.put("question", question);
        return connection.send(new Connection.Request("POST", root + path, Map.of(), connection.after(fields), true));
    }

    private static Map<String, Object> filters(Options options, String... more) {
        return options.only(Stream.concat(Stream.of("speaker", "thread", "prefix", "since", "where"), Stream.of(more))
                .toList());
    }

    /** An address with one of these would name the whole space, or all of its documents. */
    private static String path(String id) {
        if (id.matches("\\.{0,2}")) {
            throw new IllegalArgumentException("\"" + id + "\" cannot be an id.");
        }
        return "/documents/" + Connection.encode(id);
    }

    private static <T> List<T> items(Optional<JsonNode> json, String name, Class<T> type) {
        List<T> items = new ArrayList<>();
        json.ifPresent(found -> found.path(name).forEach(item -> items.add(as(item, type))));
        return items;
    }

    private static <T> T as(JsonNode json, Class<T> type) {
        return Connection.JSON.convertValue(json, type);
    }
}
