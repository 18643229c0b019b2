package dev.engram.query.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Filter;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Retraction;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A space of an open {@link Engram}. */
public record LocalSpace(Engram engram, String name) implements SpaceClient {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A search among the documents' names gives what it has after so many, with a cursor. */
    private static final int LOOKED_THROUGH = 200_000;

    private static final int LISTED_SENTENCES = 200;

    @Override
    public Reply ask(String question, AskOptions options) {
        return engram.ask(name, question, options);
    }

    @Override
    public Reply run(String program, AskOptions options) {
        return engram.run(name, program, options);
    }

    @Override
    public List<Passage> search(String words, SearchOptions options) {
        return engram.search(name, words, options);
    }

    @Override
    public Context context(String question, ContextOptions options) {
        return engram.context(name, question, options);
    }

    @Override
    public Page<JsonNode> facts(@Nullable String about, Filter filter, @Nullable String cursor, int size) {
        Symbol symbol = about == null ? null : Symbol.of(about);
        return asJson(engram.read(name, filter, view -> view.facts(symbol, cursor, size)), Listings::of);
    }

    public Page<JsonNode> factsOf(String id, Filter filter, @Nullable String cursor, int size) {
        return asJson(engram.read(name, filter, view -> view.factsOf(id, cursor, size)), Listings::of);
    }

    @Override
    public Page<JsonNode> documents(Filter filter, @Nullable String cursor, int size) {
        return asJson(engram.read(name, filter, view -> view.documents("", cursor, size)), Listings::of);
    }

    /** Those whose id or title has some text, in any case. */
    public Page<JsonNode> documentsNamed(String part, Filter filter, @Nullable String cursor, int size) {
        String wanted = Symbol.of(part).key();
        return engram.read(name, filter, view -> {
            List<JsonNode> found = new ArrayList<>();
            String next = cursor;
            int seen = 0;
            do {
                Page<DocumentSummary> page = view.documents("", next, size - found.size());
                page.items().stream()
                        .filter(document -> Symbol.of(document.id() + "\n" + Objects.toString(document.title(), ""))
                                .key()
                                .contains(wanted))
                        .map(Listings::of)
                        .forEach(found::add);
                seen += page.items().size();
                next = page.next();
            } while (next != null && found.size() < size && seen < LOOKED_THROUGH);
            return new Page<>(found, next);
        });
    }

    /** Gives each of some listed documents its text, unless that is long. */
    public void addTexts(List<JsonNode> listed) {
        engram.read(name, view -> {
            listed.stream()
                    .filter(item -> item.path("sentences").asLong() <= LISTED_SENTENCES)
                    .forEach(item -> view.document(item.path("id").asText())
                            .ifPresent(document -> ((ObjectNode) item).put("text", document.text())));
            return listed;
        });
    }

    @Override
    public Optional<Document> document(String id) {
        return engram.read(name, view -> view.document(id));
    }

    @Override
    public JsonNode stats() {
        return Listings.of(engram.read(name, SpaceSnapshot::stats));
    }

    @Override
    public void write(List<Document> documents) {
        engram.await(engram.write(name, documents), PATIENCE);
    }

    @Override
    public List<String> delete(List<String> ids) {
        List<String> found = engram.read(
                name,
                view -> ids.stream()
                        .distinct()
                        .filter(id -> view.summary(id).isPresent())
                        .toList());
        engram.await(engram.delete(name, ids), PATIENCE);
        return found;
    }

    @Override
    public long deleteWhere(Filter filter, @Nullable Instant before) {
        return engram.deleteWhere(name, filter, before).deleted();
    }

    @Override
    public Profile profile(String about, ProfileOptions options) {
        return engram.profile(name, about, options);
    }

    @Override
    public int retract(Tuple fact, @Nullable String document) {
        Retraction done = engram.forgetting().retract(name, fact, document);
        engram.await(done.position(), PATIENCE);
        return done.retracted();
    }

    @Override
    public boolean restore(Tuple fact) {
        return engram.forgetting().restore(name, fact).deleted() > 0;
    }

    @Override
    public Optional<Duration> expiry() {
        return engram.forgetting().expiry(name);
    }

    @Override
    public void expireAfter(@Nullable Duration age) {
        engram.await(engram.forgetting().expireAfter(name, age), PATIENCE);
    }

    private static <T> Page<JsonNode> asJson(Page<T> page, Function<T, JsonNode> form) {
        return new Page<>(page.items().stream().map(form).toList(), page.next());
    }
}
