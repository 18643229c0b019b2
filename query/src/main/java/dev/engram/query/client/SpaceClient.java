package dev.engram.query.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.Page;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One space, in this process or at a service. Lists have the JSON forms of {@link Listings}. */
public interface SpaceClient {
    Reply ask(String question, AskOptions options);

    Reply run(String program, AskOptions options);

    List<JsonNode> search(String words, int limit, @Nullable Instant asOf);

    /** Newest first: all, or those that have a name as subject or object. */
    Page<JsonNode> facts(@Nullable String about, @Nullable String cursor, int size);

    Page<JsonNode> documents(String prefix, @Nullable String cursor, int size);

    Optional<Document> document(String id);

    JsonNode stats();

    /** Returns once a read sees it. */
    void write(Document document);

    /** Returns those of the ids that existed, once a read no longer sees them. */
    List<String> delete(List<String> ids);

    /** Returns how many it deleted. */
    long deleteWhere(String prefix, @Nullable Instant before);
}
