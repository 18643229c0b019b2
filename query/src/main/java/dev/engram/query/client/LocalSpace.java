package dev.engram.query.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.Symbol;
import dev.engram.ingest.Engram;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A space of an open {@link Engram}. */
public record LocalSpace(Engram engram, String name) implements SpaceClient {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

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

    @Override
    public Optional<Document> document(String id) {
        return engram.read(name, view -> view.document(id));
    }

    @Override
    public JsonNode stats() {
        return Listings.of(engram.read(name, SpaceSnapshot::stats));
    }

    @Override
    public void write(Document document) {
        engram.await(engram.write(name, List.of(document)), PATIENCE);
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

    private static <T> Page<JsonNode> asJson(Page<T> page, Function<T, JsonNode> form) {
        return new Page<>(page.items().stream().map(form).toList(), page.next());
    }
}
