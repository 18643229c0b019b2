package dev.engram.query.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.Tuple;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One space, in this process or at a service. Lists have the JSON forms of {@link Listings}. */
public interface SpaceClient {
    Reply ask(String question, AskOptions options);

    Reply run(String program, AskOptions options);

    List<Passage> search(String words, SearchOptions options);

    Context context(String question, ContextOptions options);

    /** Newest first: all, or those that have a name as subject or object. */
    Page<JsonNode> facts(@Nullable String about, Filter filter, @Nullable String cursor, int size);

    Page<JsonNode> documents(Filter filter, @Nullable String cursor, int size);

    Optional<Document> document(String id);

    JsonNode stats();

    /** Returns once a read sees them. */
    void write(List<Document> documents);

    /** Returns those of the ids that existed, once a read no longer sees them. */
    List<String> delete(List<String> ids);

    /** Returns how many it deleted. */
    long deleteWhere(Filter filter, @Nullable Instant before);

    Profile profile(String name, ProfileOptions options);

    /** Returns from how many sentences, once a read no longer sees it. */
    int retract(Tuple fact, @Nullable String document);

    /** Returns whether it had been retracted. */
    boolean restore(Tuple fact);

    Optional<Duration> expiry();

    /** Null is never. */
    void expireAfter(@Nullable Duration age);
}
